package dev.mtt.benchmarks.io;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Starts each side as a process of its own with a 128 MB heap, in turns, and times it from start to exit. So the time
 * of {@code mtt run} includes compiling the job. Arguments: the path of mtt.jar, megabytes of input, and rounds.
 */
public final class CsvBenchmark {
    private static final String JOB = """
            source { LocalFile { schema {
              table = "shop.orders"
              fields {
                id = bigint, customer = string, email = string, city = string, quantity = int
                total = "decimal(10,2)", placed = timestamp, due = date, paid = boolean, note = string
              }
            } } }
            transform {
              FieldRename { specific = [{ field_name = city, target_name = town }] }
              Replace { replace_field = email, pattern = "@example.com", replacement = "@masked" }
            }
            """;
    private static final List<String> NAMES =
            List.of("Ada Rossi", "Zoë Müller", "Omar Haddad", "Lee, Kim", "Lars Novak");
    private static final List<String> CITIES = List.of("Lisbon", "Oslo", "Buenos Aires", "Singapore", "Nairobi");
    private static final List<String> NOTES = List.of("leave at the door", "gift", "call \"twice\" first", "none");

    private CsvBenchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("mtt-csv-benchmark");
        Path input = folder.resolve("shop.orders.csv");
        Path job = Files.writeString(folder.resolve("job.conf"), JOB);
        Path out = Files.createDirectory(folder.resolve("out"));
        Path output = out.resolve("shop.orders.csv");
        Stream.of(folder, input, job, out, output).forEach(path -> path.toFile().deleteOnExit());

        long rows = generate(input, Long.parseLong(args[1]) << 20);
        System.out.printf(Locale.ROOT, "%,d rows, %,d bytes%n", rows, Files.size(input));
        for (int round = 0; round < Integer.parseInt(args[2]); round++) {
            String classPath = System.getProperty("java.class.path");
            double alone = seconds(
                    output, rows, "-cp", classPath, FastCsvCopy.class.getName(), input.toString(), output.toString());
            double mtt = seconds(
                    output,
                    rows,
                    "-jar",
                    args[0],
                    "run",
                    job.toString(),
                    "--in",
                    input.toString(),
                    "--out",
                    out.toString());
            System.out.printf(
                    Locale.ROOT, "FastCSV alone %.2f s, mtt run %.2f s, ratio %.2f%n", alone, mtt, mtt / alone);
        }
    }

    private static long generate(Path file, long bytes) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        long rows = 0;
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file)) {
            csv.writeRecord("id", "customer", "email", "city", "quantity", "total", "placed", "due", "paid", "note");
            while (rows % 1_000 != 0 || Files.size(file) < bytes) {
                // With seconds of 0, toString would leave them out.
                LocalDateTime placed = LocalDateTime.of(2024, 1, 1, 0, 0, 1 + random.nextInt(59))
                        .plusMinutes(random.nextInt(500_000));
                csv.writeRecord(
                        String.valueOf(++rows),
                        NAMES.get(random.nextInt(NAMES.size())),
                        "user" + random.nextInt(1_000_000) + "@example.com",
                        CITIES.get(random.nextInt(CITIES.size())),
                        String.valueOf(random.nextInt(500)),
                        BigDecimal.valueOf(random.nextInt(1_000_000), 2).toString(),
                        placed.toString(),
                        placed.toLocalDate().plusDays(30).toString(),
                        String.valueOf(random.nextBoolean()),
                        random.nextInt(4) == 0 ? null : NOTES.get(random.nextInt(NOTES.size())));
            }
        }
        return rows;
    }

    private static double seconds(Path output, long rows, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx128m"));
        command.addAll(List.of(arguments));
        long start = System.nanoTime();
        int exitCode = new ProcessBuilder(command)
                .inheritIO()
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        try (Stream<String> lines = Files.lines(output)) {
            if (exitCode != 0 || lines.count() != rows + 1) {
                throw new IllegalStateException("Not all rows were written by " + command);
            }
        }
        Files.delete(output);
        return seconds;
    }
}
