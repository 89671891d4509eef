package dev.mtt.runtime.function;

import dev.mtt.runtime.support.NeverFails;
import org.jspecify.annotations.Nullable;

/** The characters that {@code TRANSLATE} swaps, by their first place. One without a counterpart is kept. */
public final class Translation {
    private static final int LATIN_1 = 256;
    private static final char[] UNCHANGED = new char[LATIN_1];

    static {
        for (char c = 0; c < LATIN_1; c++) {
            UNCHANGED[c] = c;
        }
    }

    private final String from;
    private final String to;
    private final char[] latin = UNCHANGED.clone();

    private Translation(String from, String to) {
        this.from = from.substring(0, Math.min(from.length(), to.length()));
        this.to = to;
        for (int i = this.from.length() - 1; i >= 0; i--) {
            if (from.charAt(i) < LATIN_1) {
                latin[from.charAt(i)] = to.charAt(i);
            }
        }
    }

    @NeverFails
    public static Translation of(String from, @Nullable String to) {
        return new Translation(from, to == null ? "" : to);
    }

    String apply(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            char c = characters[i];
            characters[i] = c < LATIN_1 ? latin[c] : search(c);
        }
        return new String(characters);
    }

    private char search(char c) {
        int place = from.indexOf(c);
        return place < 0 ? c : to.charAt(place);
    }
}
