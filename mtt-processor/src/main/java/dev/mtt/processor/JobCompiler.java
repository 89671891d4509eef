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
import dev.mtt.processor.plan.JobPlan;
import dev.mtt.processor.plan.Planner;
import dev.mtt.processor.plan.TransformType;
import dev.mtt.processor.schema.SourceTables;
import dev.mtt.processor.write.JobWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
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
        return withDeepStack(() -> new JobCompiler(request, userCode).run(null));
    }

    /** Also writes the Java for a job class. */
    public static Result compile(JobRequest request, UserCode userCode, ClassName job) {
        return withDeepStack(() -> new JobCompiler(request, userCode).run(job));
    }

    private Result run(@Nullable ClassName job) {
        Position start = new SourceFile(request.jobFile(), "").at(0);
        try {
            Optional<JobPlan> plan = plan(read(start));
            plan.ifPresent(this::review);
            if (plan.isPresent() && !problems.hasErrors()) {
                List<JavaFile> sources =
                        job == null ? List.of() : JobWriter.write(request, resources.fingerprints(), plan.get(), job);
                return new Result(reported(), plan, sources);
            }
        } catch (JobException e) {
            problems.add(e.problem());
        } catch (IOException e) {
            problems.error("UnreadableFile", start, "A file of the job cannot be read: " + e);
        }
        return new Result(reported(), Optional.empty(), List.of());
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
        return CompletableFuture.supplyAsync(work, task -> new Thread(null, task, "mtt", STACK_BYTES).start())
                .join();
    }
}
