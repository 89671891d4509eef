package dev.mtt.processor.diagnostic;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one of the user's files, which turns offsets into lines and columns. */
public final class SourceFile {
    private final String name;
    private final String text;
    private final int linesBefore;
    private final int columnsBefore;
    private int @Nullable [] lineStarts;

    public SourceFile(String name, String text) {
        this(name, text, 0, 0);
    }

    private SourceFile(String name, String text, int linesBefore, int columnsBefore) {
        this.name = name;
        this.text = text;
        this.linesBefore = linesBefore;
        this.columnsBefore = columnsBefore;
    }

    /** A place in a file that is streamed, so that its text is not kept. */
    public static Position place(String name, int line, int column) {
        return new SourceFile(name, "", line - 1, column - 1).at(0);
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    public Position at(int offset) {
        return new Position(this, offset);
    }

    int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts(), offset);
        return linesBefore + (found >= 0 ? found + 1 : -found - 1);
    }

    int columnOf(int offset) {
        return columnsBefore + offset - lineStarts()[lineOf(offset) - linesBefore - 1] + 1;
    }

    private int[] lineStarts() {
        if (lineStarts == null) {
            lineStarts = IntStream.rangeClosed(0, text.length())
                    .filter(i -> i == 0 || text.charAt(i - 1) == '\n')
                    .toArray();
        }
        return lineStarts;
    }
}
