package dev.mtt.processor.diagnostic;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one of the user's files, which turns offsets into lines and columns. */
public final class SourceFile {
    private final String name;
    private final String text;
    private int @Nullable [] lineStarts;

    public SourceFile(String name, String text) {
        this.name = name;
        this.text = text;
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
        return found >= 0 ? found + 1 : -found - 1;
    }

    int columnOf(int offset) {
        return offset - lineStarts()[lineOf(offset) - 1] + 1;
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
