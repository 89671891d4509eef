package dev.mtt.benchmarks.core;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times javac on jobs of many different tables, and the start of their dispatchers, each in a JVM of its own. The
 * arguments are the numbers of tables.
 */
public final class BuildScale {
    private static final int COLUMNS = 20;
    private static final String TRANSFORMS = """
            transform {
              Sql { query = "select *, upper(name) as label, id + 1 as next_id from t where id > 0" }
              Replace { replace_field = phone, pattern = "[0-9]{4}$", replacement = "****", is_regex = true }
              Filter { exclude_fields = [name] }
              TableRename { prefix = ods_ }
            }
            """;
    private static final String JOB = """
            import dev.mtt.runtime.*;

            @dev.mtt.annotations.TransformJob("job.conf")
            public class Job {
                public static void main(String[] arguments) {
                    long start = System.nanoTime();
                    Dispatcher job = new JobDispatcher();
                    job.apply(Row.of("db.table_0", RowKind.INSERT, new Object[20]), row -> {});
                    System.out.print((System.nanoTime() - start) / 1_000_000);
                }
            }
            """;

    private BuildScale() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        // SeaTunnel's jars hold an older JSqlParser.
        String libraries = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.contains("seatunnel") && !entry.contains("jmh"))
                .collect(Collectors.joining(File.pathSeparator));
        System.out.println("| Tables | Classes | Build, s | Start, ms |\n| ---: | ---: | ---: | ---: |");
        for (String tables : arguments) {
            Path folder = Files.createTempDirectory("mtt-scale");
            Files.writeString(folder.resolve("job.conf"), job(Integer.parseInt(tables)));
            Path source = Files.writeString(folder.resolve("Job.java"), JOB);
            String classPath = folder + File.pathSeparator + libraries;
            long start = System.nanoTime();
            run(
                    "javac",
                    "-J-Xmx1g",
                    "-cp",
                    classPath,
                    "-processorpath",
                    libraries,
                    "-d",
                    folder.toString(),
                    source.toString());
            double seconds = (System.nanoTime() - start) / 1e9;
            String startMillis = run("java", "-Xmx1g", "-cp", classPath, "Job");
            List<Path> files;
            try (Stream<Path> all = Files.walk(folder)) {
                files = all.sorted(Comparator.reverseOrder()).toList();
            }
            long classes = files.stream()
                    .filter(file -> file.toString().endsWith("Transform.class"))
                    .count();
            System.out.printf(Locale.ROOT, "| %s | %d | %.1f | %s |%n", tables, classes, seconds, startMillis);
            for (Path file : files) {
                Files.delete(file);
            }
        }
    }

    /** Each table has names of its own and its columns in an order of its own, so that few share a class. */
    private static String job(int tables) {
        Random random = new Random(1);
        List<String> types = List.of("string", "int", "bigint", "\"decimal(12,2)\"", "timestamp", "double");
        StringBuilder job = new StringBuilder("source { FakeSource { tables_configs = [\n");
        for (int table = 0; table < tables; table++) {
            List<String> fields = new ArrayList<>(List.of("id = bigint", "name = string", "phone = string"));
            while (fields.size() < COLUMNS) {
                fields.add("column_" + table + "_" + fields.size() + " = " + types.get(random.nextInt(types.size())));
            }
            Collections.shuffle(fields, random);
            job.append("{ schema { table = db.table_")
                    .append(table)
                    .append(", fields { ")
                    .append(String.join(", ", fields))
                    .append(" } } }\n");
        }
        return job + "] } }\n" + TRANSFORMS;
    }

    private static String run(String tool, String... arguments) throws IOException, InterruptedException {
        List<String> command = Stream.concat(
                        Stream.of(Path.of(System.getProperty("java.home"), "bin", tool)
                                .toString()),
                        Stream.of(arguments))
                .toList();
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(tool + " failed: " + output);
        }
        return output;
    }
}
