package dev.mtt.io;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of the current CSV record. Without quotes, an empty field and {@code \N} are null. */
final class CsvFields extends CsvCallbackHandler<CsvFields> {
    static final String NULL = "\\N";

    private static final int MOST_FIELDS = 1 << 16;

    private final boolean spaced;
    private final boolean trim;
    private @Nullable String[] fields = new String[16];
    private int count;
    private long length;
    private long line;
    private boolean blank;
    private long firstPaddedLine;
    private boolean allQuoted = true;

    /** A {@code spaced} file has a space after each separator. */
    CsvFields(boolean spaced, boolean trim) {
        this.spaced = spaced;
        this.trim = trim;
    }

    static CsvReader.CsvReaderBuilder reader(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .allowUnclosedQuote(false)
                .maxBufferSize(Texts.LONGEST_RECORD)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    int size() {
        return count;
    }

    @Nullable
    String get(int index) {
        return fields[index];
    }

    List<@Nullable String> toList() {
        return Arrays.asList(Arrays.copyOf(fields, count));
    }

    String toCsv() {
        StringWriter text = new StringWriter();
        CsvWriter.builder()
                .bufferSize(0)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(text)
                .writeRecord(toList());
        return text.toString().substring(0, text.getBuffer().length() - "\r\n".length());
    }

    long line() {
        return line;
    }

    /** Whether the record has only separators and spaces, as a spreadsheet's empty row does. */
    boolean isBlank() {
        return blank;
    }

    /** The first line where an unquoted field began or ended with a space, or 0. */
    long firstPaddedLine() {
        return firstPaddedLine;
    }

    /** Whether every field so far was in quotes, so that quotes do not tell the empty string from null. */
    boolean isAllQuoted() {
        return allQuoted;
    }

    void forgetPadding() {
        firstPaddedLine = 0;
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        count = 0;
        length = 0;
        blank = true;
    }

    @Override
    protected void addField(char[] buffer, int offset, int size, boolean quoted) {
        length += size;
        if (length > Texts.LONGEST_RECORD || count == MOST_FIELDS) {
            throw new BadRecord(count == MOST_FIELDS ? "The record has more than 65,536 fields." : Texts.TOO_LONG);
        }
        if (count == fields.length) {
            fields = Arrays.copyOf(fields, count * 2);
        }
        blank &= !quoted;
        allQuoted &= quoted;
        fields[count] = quoted ? new String(buffer, offset, size) : unquoted(buffer, offset, size);
        count++;
    }

    private @Nullable String unquoted(char[] buffer, int offset, int size) {
        if (size == 0) {
            return null;
        }
        String text = new String(buffer, offset, size);
        if (buffer[offset] <= ' ' || buffer[offset + size - 1] <= ' ') {
            text = trim ? text.strip() : text.substring(spaced && count > 0 && buffer[offset] == ' ' ? 1 : 0);
            if (text.isBlank()) {
                return text.isEmpty() ? null : text;
            }
            if (firstPaddedLine == 0 && text.strip().length() < text.length()) {
                firstPaddedLine = line;
            }
        }
        blank = false;
        return text.equals(NULL) ? null : text;
    }

    @Override
    protected CsvFields buildRecord() {
        return this;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return count;
    }

    @Override
    protected void setEmpty() {
        // An empty line is a blank record, which beginRecord has prepared.
    }

    @Override
    protected void setComment(char[] buffer, int offset, int size) {
        throw new IllegalStateException("Comments are not turned on.");
    }
}
