package dev.mtt.processor.ddl;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column's default. It may be any expression of either database, and only where it ends bears on the table. */
final class Defaults {
    private static final Set<String> INTERVAL_UNITS =
            Set.of("YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND");

    private Defaults() {}

    /** Takes operands for as long as operators join them, so a missing comma does not swallow the next column. */
    static Cursor take(Cursor in) {
        Cursor start = in.copy();
        do {
            operand(in);
        } while (isOperator(in.peek()) || in.takes("AT", "TIME", "ZONE") || in.takes("VALUE", "FOR"));
        return in.since(start);
    }

    /** A literal's value, or any other expression as SQL. */
    static @Nullable String value(Cursor expression) {
        Cursor in = expression.copy();
        boolean text =
                in.peek().isQuoted() || (in.peek().isName() && in.peek(1).isQuoted() && !in.sees("b") && !in.sees("x"));
        String value = text ? in.string() : in.takes("NULL") ? null : "";
        boolean onlyCasts = in.atEnd()
                || (in.sees("::")
                        && in.rest().stream()
                                .noneMatch(token ->
                                        isOperator(token) && !token.is("::") && !token.is(".") && !token.is(",")));
        return (text || value == null) && onlyCasts ? value : expression.toString();
    }

    private static void operand(Cursor in) {
        while (isOperator(in.peek())) {
            in.next();
        }
        if (in.peek(-1).is(".") && (in.atEnd() || in.peek().spaced())) {
            return; // A number may end in its point.
        }
        boolean interval = in.sees("INTERVAL");
        if (in.takes("CASE")) {
            in.skipPast("END");
        } else if (interval && in.isMySql()) {
            in.next();
            in.skip();
        } else {
            in.skip();
        }
        while (in.peek().nesting() > 0
                || in.peek().kind() == Token.Kind.STRING
                || in.sees("VARYING")
                || in.sees("PRECISION")
                || (interval && INTERVAL_UNITS.contains(in.peek().keyword()))
                || in.takes("WITH", "TIME")
                || in.takes("WITHOUT", "TIME")) {
            in.skip();
        }
    }

    private static boolean isOperator(Token token) {
        return token.kind() == Token.Kind.SYMBOL && token.nesting() == 0;
    }
}
