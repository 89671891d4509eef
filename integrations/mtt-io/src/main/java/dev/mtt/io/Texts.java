package dev.mtt.io;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;

/** Small things that all readers do with text. */
final class Texts {
    /** The most characters in one record. Without a limit, one unclosed quote would read a whole file into memory. */
    static final int LONGEST_RECORD = 16 * 1024 * 1024;

    static final String TOO_LONG = "The record is longer than the limit of 16,777,216 characters.";

    private static final int LONGEST_SHOWN = 60;
    private static final int MOST_LISTED = 20;

    private Texts() {}

    /** The text after any byte-order mark. Bytes that do not fit the charset throw, and are never replaced. */
    static BufferedReader decode(InputStream bytes, Charset charset) throws IOException {
        BufferedReader text = new BufferedReader(new InputStreamReader(bytes, charset.newDecoder()));
        text.mark(1);
        if (text.read() != '\uFEFF') {
            text.reset();
        }
        return text;
    }

    /** A name without the differences that people do not see or mean. */
    static String loosely(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }

    /** Input for a message: cut short, and without characters that would steer a terminal. */
    static String quoted(String text) {
        String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        StringBuilder quoted = new StringBuilder("\"");
        shown.chars()
                .forEach(c -> quoted.append(
                        Character.isISOControl(c) ? "\\u" + HexFormat.of().toHexDigits((char) c) : (char) c));
        return quoted.append('"').toString();
    }

    static String listed(Collection<String> names) {
        String shown = names.stream().limit(MOST_LISTED).map(Texts::quoted).collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED ? shown + " and " + (names.size() - MOST_LISTED) + " more" : shown;
    }
}
