package dev.mtt.processor.ddl;

import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.SourceFile;
import java.util.Locale;

/**
 * A piece of a statement.
 *
 * @param text without its quotes and escapes
 * @param spaced whether a blank or a comment stands before it
 * @param textColumn where the text begins, after any opening quote
 */
record Token(Kind kind, String text, boolean spaced, String file, int line, int column, int textColumn) {
    /** What begins a placeholder that has no value, and so a part of a name that cannot be known. */
    static final String PLACEHOLDER = "${";

    static final Token NONE = new Token(Kind.END, "", false, "", 1, 1, 1);

    enum Kind {
        /** A keyword, an unquoted name, or digits. */
        WORD,
        /** A quoted name. MySQL's double quotes are one too, as its settings decide between name and string. */
        NAME,
        STRING,
        SYMBOL,
        SEMICOLON,
        /** What the client has been told ends a statement, if that is no semicolon. */
        DELIMITER,
        /** A line for the client, such as {@code \connect shop}, without the backslash. */
        COMMAND,
        END
    }

    /** Another token in the same place. */
    Token with(Kind otherKind, String otherText) {
        return new Token(otherKind, otherText, true, file, line, column, textColumn);
    }

    Token movedTo(Token place) {
        return new Token(kind, text, spaced, place.file, place.line, place.column, place.textColumn);
    }

    /** Whether this is the keyword or symbol, in any letter case. */
    boolean is(String word) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(word);
    }

    /** The keyword or symbol in capitals, or an empty text for any other token. */
    String keyword() {
        return kind == Kind.WORD || kind == Kind.SYMBOL ? text.toUpperCase(Locale.ROOT) : "";
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.NAME;
    }

    boolean isQuoted() {
        return kind == Kind.STRING || kind == Kind.NAME;
    }

    /** How this changes the depth of brackets. */
    int nesting() {
        if (kind != Kind.SYMBOL) {
            return 0;
        }
        return switch (text) {
            case "(", "[" -> 1;
            case ")", "]" -> -1;
            default -> 0;
        };
    }

    Position position() {
        return SourceFile.place(file, line, column);
    }
}
