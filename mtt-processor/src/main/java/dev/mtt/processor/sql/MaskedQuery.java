package dev.mtt.processor.sql;

import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Wording;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.statement.select.PlainSelect;
import org.jspecify.annotations.Nullable;

/**
 * A query as JSqlParser is shown it: keywords and symbols stay, and each name and literal becomes {@code t} and its
 * token's number.
 *
 * <p>So any word can name a column, whatever this version of the parser reserves. The parser never sees a keyword that
 * we would not understand, nor enters the productions in which it backtracks. And each leaf of its tree leads back to
 * a position in the job file.
 */
final class MaskedQuery {
    /** A call put around the operand of CAST and of a simple CASE, where the parser takes only some expressions. */
    static final String WRAPPER = "operand";

    private static final Set<String> RESERVED = Set.of("SELECT", "FROM", "WHERE", "AS", "AND", "OR", "WHEN", "ELSE");
    private static final Set<String> WITH_OWN_SYNTAX = Set.of("CAST", "TRY_CAST", "EXTRACT", "TRIM");
    private static final Set<String> CASTS = Set.of("CAST", "TRY_CAST");
    private static final Set<String> TRIMMED_ENDS = Set.of("BOTH", "LEADING", "TRAILING");
    private static final Set<String> PREFIXES = Set.of("(", "+", "-");

    /** Words that are keywords only after an operand. Of two that start alike, the longer comes first. */
    private static final List<List<String>> INFIXES = phrases(
            "IN, NOT IN, BETWEEN, NOT BETWEEN, LIKE, NOT LIKE, ILIKE,"
                    + " NOT ILIKE, RLIKE, NOT RLIKE, REGEXP, NOT REGEXP, ESCAPE, AT TIME ZONE, LATERAL VIEW OUTER, LATERAL VIEW");

    private static final List<List<String>> POSTFIXES =
            phrases("IS NULL, IS NOT NULL, IS TRUE, IS NOT TRUE, IS FALSE, IS NOT FALSE, ISNULL, NOTNULL");
    private static final List<List<String>> REFUSED = phrases(
            "JOIN, INNER JOIN, LEFT JOIN, LEFT OUTER JOIN, RIGHT JOIN,"
                    + " FULL JOIN, CROSS JOIN, GROUP BY, ORDER BY, HAVING, LIMIT, OFFSET, FETCH, UNION, INTERSECT, EXCEPT, OVER, INTO");

    private final List<Token> tokens;
    private final StringBuilder text = new StringBuilder();
    private final TreeMap<Integer, Token> byColumn = new TreeMap<>();
    private final Deque<Token> open = new ArrayDeque<>();
    private final BitSet unread = new BitSet();

    /** The levels of {@link #open} at which a wrapper waits for its end. */
    private final BitSet wrapped = new BitSet();

    private int next;
    private boolean afterOperand;

    MaskedQuery(List<Token> tokens) {
        this.tokens = tokens;
        if (!peek(0).is("SELECT")) {
            throw peek(0).error("SqlSyntax", "A query starts with SELECT.");
        }
        keep(1, false);
        if (peek(0).is("DISTINCT")) {
            throw unsupported(peek(0), "DISTINCT");
        }
        if (peek(0).is("ALL") && startsItem(peek(1)) && !(peek(1).is("*") && startsOperand(peek(2)))) {
            next++;
        }
        while (peek(0).kind() != Token.Kind.END) {
            if (!afterOperand && peek(-1).is("ESCAPE") && peek(0).kind() != Token.Kind.STRING) {
                throw peek(0).error("SqlSyntax", "ESCAPE takes one character in quotes.");
            }
            if (peek(0).kind() == Token.Kind.SYMBOL) {
                symbol();
            } else if (afterOperand) {
                wordAfterOperand();
            } else {
                operand();
            }
        }
        if (!open.isEmpty()) {
            Token opener = open.peek();
            throw opener.error(
                    "SqlSyntax", opener.is("(") ? "This parenthesis is never closed." : "This CASE has no END.");
        }
        if (!afterOperand) {
            throw peek(0).unexpected();
        }
    }

    private void symbol() {
        Token symbol = peek(0);
        if (symbol.is("(")) {
            if (afterOperand && peek(-1).kind() != Token.Kind.NAME) {
                throw symbol.unexpected();
            }
            enter();
        } else if (symbol.is(")") && (afterOperand || peek(-1).is("("))) {
            leave("(");
        } else if (symbol.is("*") && !afterOperand) {
            mask();
        } else if (symbol.is(";")) {
            throw symbol.error("SqlSyntax", "A query is one statement; nothing can follow its semicolon.");
        } else if (afterOperand || PREFIXES.contains(symbol.text())) {
            keep(1, false);
        } else {
            throw symbol.unexpected();
        }
    }

    private void operand() {
        Token word = peek(0);
        if (peek(-1).is("AS")) {
            mask();
        } else if (word.is("SELECT")) {
            throw unsupported(word, "subqueries");
        } else if (word.is("CASE") && (startsOperand(peek(1)) || peek(1).is("WHEN"))) {
            enter();
        } else if (word.is("NOT")
                || (word.is("WHEN") && peek(-1).is("CASE"))
                || (word.is("FROM") && TRIMMED_ENDS.contains(peek(-1).upper()))
                || (WITH_OWN_SYNTAX.contains(word.upper()) && peek(1).is("("))
                || (TRIMMED_ENDS.contains(word.upper())
                        && peek(-2).is("TRIM")
                        && peek(1).kind() != Token.Kind.SYMBOL)) {
            keep(1, false);
        } else if (RESERVED.contains(word.upper())) {
            throw word.unexpected();
        } else {
            mask();
        }
    }

    private void wordAfterOperand() {
        Token word = peek(0);
        int refused = lengthOfPhrase(REFUSED);
        if (refused > 0 && !endsItem(peek(1))) {
            throw unsupported(
                    word,
                    IntStream.range(0, refused).mapToObj(i -> peek(i).upper()).collect(Collectors.joining(" ")));
        }
        if (wrapped.get(open.size()) && word.is(open.element().is("CASE") ? "WHEN" : "AS")) {
            wrapped.clear(open.size());
            text.append(") ");
        }
        if (word.is("END") && !open.isEmpty()) {
            leave("CASE");
        } else if (RESERVED.contains(word.upper()) || (word.is("THEN") && !open.isEmpty())) {
            keep(1, false);
        } else if (lengthOfPhrase(POSTFIXES) > 0) {
            keep(lengthOfPhrase(POSTFIXES), true);
        } else if (lengthOfPhrase(INFIXES) > 0 && !endsItem(peek(1))) {
            keep(lengthOfPhrase(INFIXES), false);
        } else if (open.isEmpty() && !word.is("IS") && !word.is("NOT")) {
            mask();
        } else {
            throw word.unexpected();
        }
    }

    private static boolean endsItem(Token token) {
        return token.is(",") || token.is("FROM");
    }

    /** Whether the token, after a word, starts a select item more likely than it goes on with one. */
    private static boolean startsItem(Token token) {
        return token.is("*") || (token.kind() != Token.Kind.SYMBOL && startsOperand(token));
    }

    private static boolean startsOperand(Token token) {
        return switch (token.kind()) {
            case SYMBOL -> PREFIXES.contains(token.text());
            case END -> false;
            default -> !RESERVED.contains(token.upper()) && !token.is("THEN") && !token.is("END");
        };
    }

    private void enter() {
        boolean wraps = peek(0).is("CASE") ? !peek(1).is("WHEN") : CASTS.contains(peek(-1).upper());
        open.push(peek(0));
        if (open.size() > Limits.NESTING) {
            throw tooDeep(peek(0).position());
        }
        keep(1, false);
        wrapped.set(open.size(), wraps);
        if (wraps) {
            text.append(WRAPPER).append(" ( ");
        }
    }

    private void leave(String opener) {
        if (open.isEmpty() || wrapped.get(open.size()) || !open.pop().is(opener)) {
            throw peek(0).unexpected();
        }
        keep(1, true);
    }

    private void keep(int count, boolean endsOperand) {
        for (int i = 0; i < count; i++) {
            write(peek(0).text());
        }
        afterOperand = endsOperand;
    }

    /** A type's size must stay a number, and an escape character a string, or the parser reads on past it. */
    private void mask() {
        unread.set(next);
        boolean isEscape = !afterOperand && peek(-1).is("ESCAPE");
        write(isEscape ? "'" + next + "'" : (peek(0).kind() == Token.Kind.NUMBER ? "" : "t") + next);
        afterOperand = true;
    }

    private void write(String shown) {
        byColumn.put(text.length(), tokens.get(next++));
        text.append(shown).append(' ');
    }

    private Token peek(int ahead) {
        return tokens.get(Math.max(0, Math.min(next + ahead, tokens.size() - 1)));
    }

    private int lengthOfPhrase(List<List<String>> phrases) {
        return phrases.stream()
                .filter(words -> IntStream.range(0, words.size()).allMatch(i -> peek(i).is(words.get(i))))
                .findFirst()
                .map(List::size)
                .orElse(0);
    }

    private static List<List<String>> phrases(String list) {
        return Stream.of(list.split(", "))
                .map(phrase -> List.of(phrase.split(" ")))
                .toList();
    }

    PlainSelect parse() {
        byColumn.put(text.length() - 1, peek(0));
        CCJSqlParser parser = CCJSqlParserUtil.newParser(text.toString());
        try {
            PlainSelect select = parser.PlainSelect();
            if (parser.getToken(1).kind == CCJSqlParserConstants.EOF) {
                return select;
            }
        } catch (StackOverflowError e) {
            throw tooDeep(start());
        } catch (ParseException | RuntimeException e) {
            // The parser's own words would name the masks.
        }
        throw furthestToken(parser).unexpected();
    }

    /** The parser backs out of a construct that it cannot finish, but the tokens that it has read show how far it got. */
    private Token furthestToken(CCJSqlParser parser) {
        net.sf.jsqlparser.parser.Token failed = parser.getToken(1);
        return failed.kind == CCJSqlParserConstants.EOF
                ? peek(0)
                : byColumn.floorEntry(failed.beginColumn - 1).getValue();
    }

    /** The token behind a name or number of the parser's tree. */
    Token read(@Nullable Object mask) {
        String shown = String.valueOf(mask);
        if (!shown.matches("t?\\d+|'\\d+'")) {
            throw notUnderstood();
        }
        int number = Integer.parseInt(shown.replaceAll("\\D", ""));
        unread.clear(number);
        return tokens.get(number);
    }

    /** Makes sure that no name or literal went into a part of the tree that nobody looked at. */
    void checkAllRead() {
        if (!unread.isEmpty()) {
            throw notUnderstood();
        }
    }

    /** An error at the first name or literal that has not been read. */
    JobException notUnderstood() {
        Token token = unread.isEmpty() ? peek(-1) : tokens.get(unread.nextSetBit(0));
        return token.error(
                "SqlUnsupported",
                "Sql does not support the syntax at " + Wording.quoted(Term.shortened(token.text())) + ".");
    }

    Position start() {
        return tokens.get(0).position();
    }

    static JobException tooDeep(Position position) {
        return new JobException(
                "TooDeep", position, "The query is nested more than " + Limits.NESTING + " levels deep.");
    }

    static JobException unsupported(Token token, String what) {
        return token.error("SqlUnsupported", "Sql does not support " + what + ": a query works on one row at a time.");
    }
}
