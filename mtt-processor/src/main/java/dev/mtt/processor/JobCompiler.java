package dev.mtt.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import dev.mtt.processor.analysis.KeyWarnings;
import dev.mtt.processor.analysis.SensitiveColumns;
import dev.mtt.processor.config.JobConfig;
import dev.mtt.processor.config.JobFileReader;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Problem;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.processor.diagnostic.SourceFile;
import dev.mtt.processor.diagnostic.WarningNames;
import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.processor.plan.JobPlan;
import dev.mtt.processor.plan.Planner;
import dev.mtt.processor.plan.TransformType;
import dev.mtt.processor.schema.SourceTables;
import dev.mtt.processor.write.JobWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The compiler's phases, in their one direction. The job file is read into a tree with positions; its sources give
 * tables; the planner takes each table through the blocks, to steps over typed expressions; and the writer optimizes
 * those and turns them into Java.
 */
public final class JobCompiler {
    /** A flat chain of operators is a deep tree, and each phase walks it by recursion. */
    private static final long STACK_BYTES = 512L << 20;

    /**
     * What came of a job.
     *
     * @param plan absent if there are errors
     * @param sources empty if there are errors, or if the job was only checked
     */
    public record Result(List<Problem> problems, Optional<JobPlan> plan, List<JavaFile> sources) {}

    private final JobRequest request;
    private final UserCode userCode;
    private final RecordedResources resources;
    private final Problems problems = new Problems();

    private JobCompiler(JobRequest request, UserCode userCode) {
        this.request = request;
        this.userCode = userCode;
        this.resources = new RecordedResources(request.resources());
    }

    /** Finds a job's errors and warnings, and its plan. */
    public static Result check(JobRequest request, UserCode userCode) {
        return run(request, userCode, null);
    }

    /** Also writes the Java for a job class. */
    public static Result compile(JobRequest request, UserCode userCode, ClassName job) {
        return run(request, userCode, job);
    }

    private static Result run(JobRequest request, UserCode userCode, @Nullable ClassName job) {
        Position start = new SourceFile(request.jobFile(), "").at(0);
        try {
            return withDeepStack(() -> new JobCompiler(request, userCode).run(start, job));
        } catch (OutOfMemoryError e) {
            String message = "The job needs more memory than this Java's "
                    + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MB. Raise -Xmx (for Maven, in MAVEN_OPTS), or split the job.";
            return new Result(List.of(new Problem(true, "OutOfMemory", start, message)), Optional.empty(), List.of());
        }
    }

    private Result run(Position start, @Nullable ClassName job) {
        checkSuppressed(start);
        try {
            Optional<JobPlan> plan = plan(read(start));
            plan.ifPresent(this::review);
            if (plan.isPresent() && !problems.hasErrors()) {
                List<JavaFile> sources = job == null
                        ? List.of()
                        : JobWriter.write(request, resources.fingerprints(), plan.get(), job, userCode);
                return new Result(reported(), plan, sources);
            }
        } catch (JobException e) {
            problems.add(e.problem());
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            problems.error("UnreadableFile", start, "A file of the job cannot be read: " + e);
        }
        return new Result(reported(), Optional.empty(), List.of());
    }

    private void checkSuppressed(Position start) {
        request.suppress().stream()
                .filter(name -> !WarningNames.ALL.contains(name))
                .forEach(name -> problems.error(
                        "UnknownWarning",
                        start,
                        "There is no warning " + Wording.quoted(name) + " to suppress."
                                + Wording.didYouMean(name, WarningNames.ALL) + " The warnings are: "
                                + String.join(", ", WarningNames.ALL) + "."));
    }

    private JobConfig read(Position start) throws IOException {
        try (InputStream content = resources
                .open(request.jobFile())
                .orElseThrow(() -> new JobException(
                        "MissingFile",
                        start,
                        "The job file " + request.jobFile()
                                + " was not found. In a Maven project, it belongs in src/main/resources."))) {
            return JobFileReader.read(request.jobFile(), content, request.variables());
        }
    }

    private Optional<JobPlan> plan(JobConfig config) {
        SourceTables tables = new SourceTables(resources, request.schemas(), request.variables(), problems);
        return Planner.plan(config, request.output(), tables::of, new TransformType.Scope(userCode, problems));
    }

    private void review(JobPlan plan) {
        SensitiveColumns.check(plan, request.sensitive(), request.released(), problems);
        KeyWarnings.check(plan, request.output(), problems);
    }

    private List<Problem> reported() {
        return problems.list().stream()
                .filter(problem -> problem.isError() || !request.suppress().contains(problem.code()))
                .toList();
    }

    /** Runs work that walks a plan. */
    public static <T> T withDeepStack(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, task -> new Thread(null, task, "mtt", STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e;
        }
    }
}
