package dev.mtt.processor.config;

import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cursor over HOCON text. Its errors never quote the text, which may be a password. */
final class Scanner {
    static final int END = -1;

    private static final int MOST_SHARED = 1 << 16;
    private static final String RESERVED = "$\"{}[]:=,+#`^?!@*&\\";
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final String TRIPLE_QUOTE = "\"\"\"";
    private static final Pattern NUMBER = Pattern.compile("-?\\d++(\\.\\d++)?([eE][+-]?\\d++)?");

    private final SourceFile file;
    private final String text;
    private final Matcher number;
    /** Thousands of tables repeat a few column names and types. */
    private final Map<String, String> seen = new HashMap<>();

    private int offset;

    Scanner(SourceFile file) {
        this.file = file;
        this.text = file.text();
        this.number = NUMBER.matcher(text);
    }

    Position position() {
        return file.at(offset);
    }

    int peek() {
        return offset < text.length() ? text.charAt(offset) : END;
    }

    boolean sees(String token) {
        return text.startsWith(token, offset);
    }

    boolean takes(String token) {
        boolean seen = sees(token);
        offset += seen ? token.length() : 0;
        return seen;
    }

    /** Passes white space within a line, and gives it. */
    String blanks() {
        int start = offset;
        while (peek() != '\n' && isBlank(peek())) {
            offset++;
        }
        return text.substring(start, offset);
    }

    /** Passes white space and comments, and tells whether a line ended among them. */
    boolean skipLines() {
        boolean lineEnded = false;
        while (true) {
            if (peek() == '#' || sees("//")) {
                int end = text.indexOf('\n', offset);
                offset = end < 0 ? text.length() : end;
            } else if (isBlank(peek())) {
                lineEnded |= text.charAt(offset++) == '\n';
            } else {
                return lineEnded;
            }
        }
    }

    boolean seesText() {
        return peek() == '"' || seesUnquoted();
    }

    private boolean seesUnquoted() {
        return peek() != END && !isBlank(peek()) && RESERVED.indexOf(peek()) < 0 && !sees("//");
    }

    /** Reads a quoted string or a run of unquoted text. In a key, the run stops at {@code ->}. */
    Node.Scalar text(boolean inKey) {
        Position start = position();
        if (takes(TRIPLE_QUOTE)) {
            return tripleQuoted(start);
        }
        if (takes("\"")) {
            return quoted(start);
        }
        int numberEnd = number.region(offset, text.length()).lookingAt() ? number.end() : offset;
        offset = numberEnd;
        while (seesUnquoted() && !(inKey && sees("->"))) {
            offset++;
        }
        String word = shared(text.substring(start.offset(), offset));
        Node.Kind kind = switch (word) {
            case "true", "false" -> Node.Kind.BOOLEAN;
            case "null" -> Node.Kind.NULL;
            default -> offset == numberEnd ? Node.Kind.NUMBER : Node.Kind.STRING;
        };
        return new Node.Scalar(word, word, kind, start);
    }

    private Node.Scalar tripleQuoted(Position start) {
        int end = text.indexOf(TRIPLE_QUOTE, offset);
        if (end < 0) {
            throw error(start, "This string has no closing \"\"\".");
        }
        // Further quotes before the closing three belong to the string.
        while (text.startsWith(TRIPLE_QUOTE, end + 1)) {
            end++;
        }
        String value = text.substring(offset, end);
        offset = end + TRIPLE_QUOTE.length();
        return new Node.Scalar(value, value, Node.Kind.STRING, start);
    }

    private Node.Scalar quoted(Position start) {
        StringBuilder value = new StringBuilder();
        List<Node.Anchor> anchors = new ArrayList<>();
        while (!takes("\"")) {
            if (peek() == END || peek() == '\n') {
                throw error(start, "This string has no closing quote on its line. Use \"\"\" for several lines.");
            }
            if (peek() == '\\') {
                value.append(escape());
                anchors.add(new Node.Anchor(value.length(), offset, true));
            } else {
                value.append(text.charAt(offset++));
            }
        }
        String result = shared(value.toString());
        return new Node.Scalar(result, result, Node.Kind.STRING, start, List.copyOf(anchors));
    }

    private char escape() {
        Position start = position();
        offset++;
        int simple = peek() == END ? -1 : ESCAPES.indexOf(peek());
        if (simple >= 0) {
            offset++;
            return ESCAPED.charAt(simple);
        }
        if (takes("u")
                && offset + 4 <= text.length()
                && text.substring(offset, offset + 4).chars().allMatch(HexFormat::isHexDigit)) {
            offset += 4;
            return (char) HexFormat.fromHexDigits(text, offset - 4, offset);
        }
        throw error(start, "This backslash starts no escape. Double it, or put the string in \"\"\" quotes.");
    }

    private String shared(String word) {
        return seen.size() < MOST_SHARED
                ? seen.computeIfAbsent(word, Function.identity())
                : seen.getOrDefault(word, word);
    }

    private static boolean isBlank(int c) {
        return c != END && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF);
    }

    static JobException error(Position position, String message) {
        return new JobException("Syntax", position, message);
    }
}
