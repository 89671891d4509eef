package dev.mtt.processor.ddl;

import dev.mtt.processor.ddl.Token.Kind;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.SourceFile;
import dev.mtt.runtime.database.Dialect;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Cuts a script into tokens as it streams by. Throws {@link JobException} where the script cannot be cut. */
final class Lexer {
    /** A comment that makes MTT pass over the statement after it. */
    static final String IGNORE = "mtt:ignore";

    /** No server has this version: MariaDB's dumps use it to hide a client command. */
    private static final String NEVER = "999999";

    private final Chars in;
    private final String file;
    private final boolean mySql;
    private final Map<String, String> placeholders;
    private final StringBuilder text = new StringBuilder();
    private String delimiter = "";
    private boolean backslashEscapes;
    private boolean inVersionComment;
    private boolean keeping = true;
    private boolean sawIgnore;
    private boolean spaced;
    private int line;
    private int column;
    private int openerLength;

    Lexer(Reader reader, String file, Dialect dialect, Map<String, String> placeholders) {
        this(new Chars(reader, 1, 1), file, dialect, placeholders);
    }

    private Lexer(Chars in, String file, Dialect dialect, Map<String, String> placeholders) {
        this.in = in;
        this.file = file;
        this.mySql = dialect == Dialect.MYSQL;
        this.placeholders = placeholders;
        this.backslashEscapes = mySql;
    }

    /** The tokens of SQL that stands in a string, such as a routine's body. */
    static List<Token> inside(Token string, String sql, Dialect dialect) {
        Chars chars = new Chars(new StringReader(sql), string.line(), string.textColumn());
        Lexer lexer = new Lexer(chars, string.file(), dialect, Map.of());
        List<Token> tokens = new ArrayList<>();
        for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
            tokens.add(token);
        }
        return tokens;
    }

    Token next() {
        Kind kind = scan();
        return new Token(kind, text.toString(), spaced, file, line, column, column + openerLength);
    }

    /** Passes the rest of a statement without holding any of it. */
    void skipStatement() {
        keeping = false;
        Kind kind;
        do {
            kind = scan();
        } while (kind != Kind.SEMICOLON && kind != Kind.DELIMITER && kind != Kind.COMMAND && kind != Kind.END);
        keeping = true;
    }

    /** Passes the rows that follow {@code COPY ... FROM stdin}. */
    void skipCopyData() {
        while (!in.sees("\\.") || in.peek(2) > ' ') {
            if (skipLine() == Chars.END) {
                throw broken("The data of this COPY has no closing \\. line. Is the file cut short?");
            }
        }
        skipLine();
    }

    String restOfLine() {
        return in.restOfLine().strip();
    }

    void setDelimiter(String wanted) {
        if (wanted.isEmpty() || wanted.length() > Chars.LOOK_AHEAD) {
            throw broken("DELIMITER must be followed by a short delimiter, such as //.");
        }
        delimiter = wanted.equals(";") ? "" : wanted;
    }

    boolean hasOwnDelimiter() {
        return !delimiter.isEmpty();
    }

    void setBackslashEscapes(boolean on) {
        backslashEscapes = on;
    }

    /** Whether an {@link #IGNORE} comment has been passed since this was last asked. */
    boolean takeIgnore() {
        boolean saw = sawIgnore;
        sawIgnore = false;
        return saw;
    }

    private int skipLine() {
        int c;
        do {
            c = in.next();
        } while (c != '\n' && c != Chars.END);
        return c;
    }

    private Kind scan() {
        text.setLength(0);
        openerLength = 0;
        spaced = false;
        while (skipBlankOrComment()) {
            spaced = true;
        }
        int c = in.peek(0);
        if (c == Chars.END) {
            return Kind.END;
        }
        if (hasOwnDelimiter() && in.takes(delimiter)) {
            return Kind.DELIMITER;
        }
        if (c == '\'' || c == '"' || (c == '`' && mySql)) {
            return quoted(backslashEscapes && (c == '\'' || (c == '"' && mySql)));
        }
        if (!mySql && (c == 'E' || c == 'e') && in.peek(1) == '\'') {
            in.next();
            return quoted(true);
        }
        if (!mySql && c == '$' && dollarTagLength() > 0) {
            return dollarQuoted(in.ahead(dollarTagLength()));
        }
        return isWordPart(c) ? word() : symbol();
    }

    private Kind symbol() {
        int c = in.next();
        if (c == 0) {
            throw broken(
                    "This file is not UTF-8 text. If it is UTF-16, compressed or an archive of pg_dump, save it as plain SQL in UTF-8.");
        }
        if (c == '\\' && mySql && (in.takes("g") || in.takes("G"))) {
            return Kind.DELIMITER;
        }
        if (c == '\\' && in.peek(0) != 'N') {
            text.append(restOfLine());
            return Kind.COMMAND;
        }
        keep(c);
        if ((c == ':' || c == '|') && in.peek(0) == c) {
            keep(in.next());
        }
        return c == ';' ? Kind.SEMICOLON : Kind.SYMBOL;
    }

    private boolean skipBlankOrComment() {
        line = in.line();
        column = Math.max(1, in.column());
        int c = in.peek(0);
        if (isBlank(c)) {
            in.next();
        } else if ((c == '#' && mySql)
                || (c == '-'
                        && in.peek(1) == '-'
                        && (!mySql || column == 1 || in.peek(2) <= ' ' || in.peek(2) == '-'))) {
            sawIgnore |= in.restOfLine().contains(IGNORE);
        } else if (c == '/' && in.takes("/*")) {
            blockComment();
        } else if (inVersionComment && in.takes("*/")) {
            inVersionComment = false;
        } else {
            return c == '$' && fillPlaceholder();
        }
        return true;
    }

    /** MySQL runs what stands in a comment that begins with an exclamation mark and a version. */
    private void blockComment() {
        if (mySql && (in.takes("!") || in.takes("M!")) && !in.sees(NEVER)) {
            while (in.peek(0) >= '0' && in.peek(0) <= '9') {
                in.next();
            }
            inVersionComment = true;
            return;
        }
        for (int depth = 1; depth > 0; ) {
            if (in.takes("*/")) {
                depth--;
            } else if (!mySql && in.takes("/*")) {
                depth++;
            } else if (in.next() == Chars.END) {
                throw neverClosed("comment");
            }
        }
    }

    private Kind word() {
        while (isWordPart(in.peek(0)) && !(hasOwnDelimiter() && in.sees(delimiter))) {
            if (!fillPlaceholder()) {
                for (int left = Math.max(1, placeholderLength()); left > 0; left--) {
                    keep(in.next());
                }
            }
        }
        return Kind.WORD;
    }

    private Kind quoted(boolean escapes) {
        int quote = in.next();
        openerLength = in.column() - column;
        while (true) {
            if (keeping && fillPlaceholder()) {
                continue;
            }
            int c = in.next();
            if (c == Chars.END) {
                throw neverClosed("quote");
            }
            if (c == quote && in.peek(0) != quote) {
                return quote == '\'' ? Kind.STRING : Kind.NAME;
            }
            keep(c == quote ? in.next() : c == '\\' && escapes ? escaped(in.next()) : c);
        }
    }

    private int escaped(int c) {
        if (mySql && (c == '%' || c == '_')) {
            keep('\\');
        }
        int known = (mySql ? "ntrb0Z" : "ntrbf").indexOf(c);
        return known < 0 ? c : (mySql ? "\n\t\r\b\0\032" : "\n\t\r\b\f").charAt(known);
    }

    private int dollarTagLength() {
        int length = 1;
        while (length < Chars.LOOK_AHEAD && in.peek(length) != '$' && isWordPart(in.peek(length))) {
            length++;
        }
        return in.peek(length) == '$' && !Character.isDigit(in.peek(1)) ? length + 1 : 0;
    }

    private Kind dollarQuoted(String tag) {
        in.skip(tag.length());
        openerLength = tag.length();
        while (!in.takes(tag)) {
            if (in.peek(0) == Chars.END) {
                throw neverClosed("quote " + tag);
            }
            if (!fillPlaceholder()) {
                keep(in.next());
            }
        }
        return Kind.STRING;
    }

    private int placeholderLength() {
        if (!in.sees(Token.PLACEHOLDER)) {
            return 0;
        }
        int length = Token.PLACEHOLDER.length();
        while (length < Chars.LOOK_AHEAD && (isWordPart(in.peek(length)) || ":.-?".indexOf(in.peek(length)) >= 0)) {
            length++;
        }
        return in.peek(length) == '}' ? length + 1 : 0;
    }

    private boolean fillPlaceholder() {
        int length = placeholderLength();
        String value =
                length == 0 ? null : placeholders.get(in.ahead(length - 1).substring(Token.PLACEHOLDER.length()));
        if (value == null || value.contains(Token.PLACEHOLDER)) {
            return false;
        }
        in.skip(length);
        in.insert(value);
        return true;
    }

    private void keep(int c) {
        if (keeping) {
            if (text.length() >= Limits.JOB_FILE_BYTES) {
                throw broken("This text is longer than 32 MB. Is its closing quote missing?");
            }
            text.append((char) c);
        }
    }

    private static boolean isWordPart(int c) {
        return c > 127 ? !isBlank(c) : Character.isLetterOrDigit(c) || c == '_' || c == '$';
    }

    private static boolean isBlank(int c) {
        return Character.isWhitespace(c) || c == '\uFEFF' || c == '\u00A0';
    }

    private JobException neverClosed(String what) {
        return broken("This " + what + " is never closed. Is the file cut short, or written for another database?");
    }

    private JobException broken(String message) {
        return new JobException("BadScript", SourceFile.place(file, line, column), message);
    }
}
