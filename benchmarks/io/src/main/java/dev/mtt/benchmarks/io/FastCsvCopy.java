package dev.mtt.benchmarks.io;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Path;

/** The baseline: reads a CSV file as strings and writes them again, in FastCSV's quickest way. */
public final class FastCsvCopy {
    private FastCsvCopy() {}

    public static void main(String[] args) throws IOException {
        try (CsvReader<String[]> in = CsvReader.builder().build(StringArrayHandler.of(), Path.of(args[0]));
                CsvWriter out =
                        CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(Path.of(args[1]))) {
            for (String[] record : in) {
                out.writeRecord(record);
            }
        }
    }
}
