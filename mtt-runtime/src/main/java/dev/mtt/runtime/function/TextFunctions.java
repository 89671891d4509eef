package dev.mtt.runtime.function;

import dev.mtt.annotations.SqlFunction;
import dev.mtt.runtime.support.NeverFails;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Functions that measure, change or build text. Lengths count UTF-16 units. */
public final class TextFunctions {
    /** A count in a column must not be able to exhaust the heap. */
    static final int LONGEST_MADE_TEXT = 1 << 25;

    /** For A to Z: the Soundex digit, {@code v} for a vowel, and {@code -} for a letter that is passed over. */
    private static final String SOUNDEX_CODES = "v123v12-v22455v12623v1-2v2";

    private TextFunctions() {}

    @SqlFunction("ASCII")
    @NeverFails
    public static @Nullable Integer ascii(String text) {
        return text.isEmpty() ? null : Integer.valueOf(text.charAt(0));
    }

    @SqlFunction({"CHAR", "CHR"})
    @NeverFails
    public static String character(long code) {
        return String.valueOf((char) code);
    }

    @SqlFunction({"LENGTH", "CHAR_LENGTH"})
    @NeverFails
    public static long length(String text) {
        return text.length();
    }

    @SqlFunction("OCTET_LENGTH")
    @NeverFails
    public static long octetLength(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    @SqlFunction("BIT_LENGTH")
    @NeverFails
    public static long bitLength(String text) {
        return Byte.SIZE * octetLength(text);
    }

    @SqlFunction({"LOWER", "LCASE"})
    @NeverFails
    public static String lower(String text) {
        return LetterCase.lower(text);
    }

    @SqlFunction({"UPPER", "UCASE"})
    @NeverFails
    public static String upper(String text) {
        return LetterCase.upper(text);
    }

    @SqlFunction("LPAD")
    public static String leftPad(String text, long length) {
        return leftPad(text, length, null);
    }

    @SqlFunction("LPAD")
    public static String leftPad(String text, long length, @Nullable String padding) {
        return length <= text.length() ? SubstringFunctions.left(text, length) : filler(text, length, padding) + text;
    }

    @SqlFunction("RPAD")
    public static String rightPad(String text, long length) {
        return rightPad(text, length, null);
    }

    @SqlFunction("RPAD")
    public static String rightPad(String text, long length, @Nullable String padding) {
        return length <= text.length() ? SubstringFunctions.left(text, length) : text + filler(text, length, padding);
    }

    private static String filler(String text, long length, @Nullable String padding) {
        return repeat(String.valueOf(firstOrBlank(padding)), length - text.length());
    }

    @SqlFunction("TRIM")
    @NeverFails
    public static String trim(String text) {
        return trim(text, null);
    }

    @SqlFunction("TRIM")
    @NeverFails
    public static String trim(String text, @Nullable String character) {
        char unwanted = firstOrBlank(character);
        int end = endWithout(text, unwanted);
        return end == 0 ? "" : text.substring(startWithout(text, unwanted), end);
    }

    @SqlFunction("LTRIM")
    @NeverFails
    public static String leftTrim(String text) {
        return leftTrim(text, null);
    }

    @SqlFunction("LTRIM")
    @NeverFails
    public static String leftTrim(String text, @Nullable String character) {
        return text.substring(startWithout(text, firstOrBlank(character)));
    }

    @SqlFunction("RTRIM")
    @NeverFails
    public static String rightTrim(String text) {
        return rightTrim(text, null);
    }

    @SqlFunction("RTRIM")
    @NeverFails
    public static String rightTrim(String text, @Nullable String character) {
        return text.substring(0, endWithout(text, firstOrBlank(character)));
    }

    private static int startWithout(String text, char unwanted) {
        int start = 0;
        while (start < text.length() && text.charAt(start) == unwanted) {
            start++;
        }
        return start;
    }

    private static int endWithout(String text, char unwanted) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == unwanted) {
            end--;
        }
        return end;
    }

    private static char firstOrBlank(@Nullable String characters) {
        return characters == null || characters.isEmpty() ? ' ' : characters.charAt(0);
    }

    @SqlFunction("REPEAT")
    public static String repeat(String text, long count) {
        if (count <= 0 || text.isEmpty()) {
            return "";
        }
        if (count > 1 && (count > LONGEST_MADE_TEXT || count * text.length() > LONGEST_MADE_TEXT)) {
            throw new BadValueException("The text would be longer than " + LONGEST_MADE_TEXT + " characters");
        }
        return text.repeat((int) count);
    }

    @SqlFunction("SPACE")
    public static String space(long count) {
        return repeat(" ", count);
    }

    @SqlFunction("REPLACE")
    @NeverFails
    public static String replace(String text, String search) {
        return replace(text, search, "");
    }

    @SqlFunction("REPLACE")
    @NeverFails
    public static String replace(String text, String search, String replacement) {
        return search.isEmpty() ? text : text.replace(search, replacement);
    }

    @SqlFunction("TRANSLATE")
    @NeverFails
    public static String translate(String text, Translation translation) {
        return translation.apply(text);
    }

    @SqlFunction("SOUNDEX")
    @NeverFails
    public static String soundex(String text) {
        char[] sound = {'0', '0', '0', '0'};
        int size = 0;
        char previous = 'v';
        for (int i = 0; i < text.length() && size < sound.length; i++) {
            int letter = (text.charAt(i) | 0x20) - 'a';
            if (letter < 0 || letter >= SOUNDEX_CODES.length()) {
                continue;
            }
            char code = SOUNDEX_CODES.charAt(letter);
            if (size == 0) {
                sound[size++] = (char) ('A' + letter);
            } else if (code != previous && code != 'v' && code != '-') {
                sound[size++] = code;
            }
            previous = code == '-' ? previous : code;
        }
        return new String(sound);
    }
}
