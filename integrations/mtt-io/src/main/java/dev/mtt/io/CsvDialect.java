package dev.mtt.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.List;

/**
 * Where a CSV file's header is and how its fields are separated. Nothing is guessed from the data: the header is the
 * line that names the most of the table's columns.
 *
 * @param spaced whether a space follows each separator
 */
record CsvDialect(int linesAboveHeader, char separator, boolean spaced) {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int SEARCHED_LINES = 50;
    private static final int SEARCHED_CHARACTERS = 32 * 1024;

    /** Looks at the start of the text, and leaves it unread. */
    static CsvDialect of(BufferedReader text, List<String> columns) throws IOException {
        CharBuffer start = CharBuffer.allocate(
                SEARCHED_CHARACTERS + 2 * String.join("\",\"", columns).length());
        text.mark(start.capacity() + 1);
        while (start.hasRemaining() && text.read(start) >= 0) {
            // Each call reads as much as is ready.
        }
        text.reset();

        Names names = new Names(columns);
        List<String> lines =
                start.flip().toString().lines().limit(SEARCHED_LINES).toList();
        CsvDialect best = new CsvDialect(0, ',', false);
        long most = 0;
        for (int i = 0; i < lines.size() && most < columns.size(); i++) {
            for (char separator : SEPARATORS) {
                long named = fields(lines.get(i), separator).stream()
                        .map(names::indexOf)
                        .filter(index -> index != Names.ABSENT)
                        .distinct()
                        .count();
                if (named > most) {
                    most = named;
                    best = new CsvDialect(i, separator, isSpaced(lines.get(i), separator));
                }
            }
        }
        return best;
    }

    private static List<String> fields(String line, char separator) {
        try {
            return CsvFields.reader(separator)
                    .allowUnclosedQuote(true)
                    .trimWhitespacesAroundQuotes(true)
                    .ofSingleCsvRecord(line)
                    .getFields();
        } catch (CsvParseException notCsv) {
            return List.of();
        }
    }

    private static boolean isSpaced(String line, char separator) {
        return line.indexOf(separator) >= 0
                && line.replace(separator + " ", "").indexOf(separator) < 0
                && fields(line, separator).size() > 1;
    }
}
