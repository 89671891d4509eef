package dev.mtt.io;

import dev.mtt.annotations.NewColumns;
import dev.mtt.processor.JobRequest;
import dev.mtt.processor.shell.JobLoader;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Compiles jobs, and runs them into lists of rows. */
final class Runs {
    static final String PEOPLE = """
            source { FakeSource { schema {
              table = "shop.people"
              fields { id = int, name = string, amount = "decimal(10,2)", born = date, seen = timestamp, active = boolean }
            } } }
            """;

    private static final Map<List<Object>, Dispatcher> COMPILED = new ConcurrentHashMap<>();

    record Result(List<Row> rows, Summary summary) {
        List<String> lines() {
            return rows.stream().map(Row::toString).toList();
        }
    }

    private Runs() {}

    static Dispatcher job(String job) {
        return job(job, NewColumns.FAIL);
    }

    static Dispatcher job(String job, NewColumns newColumns) {
        return COMPILED.computeIfAbsent(
                List.of(job, newColumns),
                key -> JobLoader.load(JobRequest.ofText(job).withNewColumns(newColumns))
                        .dispatcher());
    }

    static Result run(Dispatcher job, Source source) {
        List<Row> rows = new ArrayList<>();
        return new Result(rows, Sync.run(job, source, table -> rows::add));
    }

    static Path write(Path folder, String name, String text) {
        try {
            return Files.writeString(Files.createDirectories(folder).resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> names(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
