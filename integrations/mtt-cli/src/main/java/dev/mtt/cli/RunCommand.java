package dev.mtt.cli;

import dev.mtt.io.Format;
import dev.mtt.io.ReadOptions;
import dev.mtt.io.Sink;
import dev.mtt.io.Source;
import dev.mtt.io.Summary;
import dev.mtt.io.Sync;
import dev.mtt.processor.config.Block;
import dev.mtt.processor.shell.JobLoader;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.JobSettings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a job over files, Debezium events or its own Jdbc source.")
final class RunCommand extends JobCommand {
    private static final String STANDARD_INPUT = "-";

    @Parameters(paramLabel = "JOB", description = "The job file.")
    private String job = "";

    @Option(
            names = "--in",
            paramLabel = "PATH",
            description = "A file, a folder of <table path>.csv or .jsonl files, or - for Debezium events on standard"
                    + " input. Without it, the job's Jdbc source is read.")
    private @Nullable String in;

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "The folder for one file a table.")
    private Path folder = Path.of("");

    @Option(
            names = "--format",
            paramLabel = "csv|jsonl|debezium",
            description = "The format to write. By default that of the input, or csv for a database.")
    private @Nullable Format format;

    @Option(names = "--table", paramLabel = "PATH", description = "The table of a file that is not named after it.")
    private @Nullable String table;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The encoding of the input, if not UTF-8.")
    private Charset encoding = StandardCharsets.UTF_8;

    @Option(
            names = "--date-format",
            paramLabel = "PATTERN",
            description = "How the input writes a day, such as d/M/yyyy.")
    private @Nullable String datePattern;

    @Option(names = "--decimal-comma", description = "CSV numbers are written as 1.234,5.")
    private boolean decimalComma;

    @Option(names = "--trim", description = "Strip the spaces around CSV text that is not in quotes.")
    private boolean trim;

    @Option(names = "--empty-as-null", description = "Read \"\" in CSV as null, not as the empty string.")
    private boolean emptyAsNull;

    @Option(names = "--missing-as-null", description = "A key that a JSON record leaves out is null.")
    private boolean missingAsNull;

    @Mixin
    private final Login login = new Login();

    private final Surroundings surroundings;

    RunCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new WrongCall("--out takes a folder, and " + folder + " is a file.");
        }
        if (in != null) {
            Source source = input(in);
            return run(options.load(job, err()), source);
        }
        try (Databases databases = new Databases(login, options.variables(), surroundings.environment())) {
            List<Block> sources = options.read(job).sources().stream()
                    .filter(DatabaseSource::isJdbc)
                    .toList();
            if (sources.isEmpty()) {
                throw new WrongCall("The job has no Jdbc source to read. Name its input with --in.");
            }
            if (options.schemas().isEmpty()) {
                options.useSnapshot(databases.snapshot(sources));
            }
            JobLoader.Loaded loaded = options.load(job, err());
            return run(loaded, Source.queries(databases.queries(loaded.plan().orElseThrow(), err())));
        }
    }

    private Source input(String name) {
        if (name.equals(STANDARD_INPUT)) {
            return Source.debezium(surroundings.in(), "(standard input)");
        }
        Path path = Path.of(name);
        JobOptions.requirePresent(path);
        if (table != null && Files.isDirectory(path)) {
            throw new WrongCall("--table names the table of one file, and " + path + " is a folder.");
        }
        try {
            ReadOptions reading =
                    new ReadOptions(encoding, datePattern, decimalComma, trim, emptyAsNull, missingAsNull);
            return table == null ? Source.files(path, reading) : Source.file(path, table, reading);
        } catch (IllegalArgumentException e) {
            throw new WrongCall("--date-format: " + e.getMessage());
        }
    }

    private int run(JobLoader.Loaded loaded, Source source) throws IOException {
        Summary summary;
        try (Progress progress = new Progress(err(), surroundings.isTerminal())) {
            Dispatcher dispatcher = options.start(loaded, JobSettings.defaults().onSkippedRow(progress::skipped));
            Sink sink = Sink.folder(folder, format != null ? format : source.format());
            summary = Sync.run(dispatcher, source, sink, progress::read);
        }
        out().println(summary);
        long rows =
                summary.written().values().stream().mapToLong(Long::longValue).sum();
        out().println("Wrote " + Words.count(rows, "row") + " in "
                + Words.count(summary.written().size(), "file") + " to " + folder + ".");
        return ExitCode.OK;
    }
}
