package dev.mtt.processor.ddl;

import dev.mtt.runtime.database.Dialect;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the semicolons inside a routine or a rule from the one that ends it. One instance follows one statement. */
final class Nesting {
    private static final Set<String> ROUTINES = Set.of("PROCEDURE", "FUNCTION", "TRIGGER", "EVENT", "PACKAGE", "RULE");
    private static final Set<String> BEFORE_A_STATEMENT =
            Set.of("BEGIN", "ATOMIC", "THEN", "ELSE", "DO", "LOOP", "ROW", ":");

    private final Dialect dialect;
    private final Deque<String> open = new ArrayDeque<>();
    private @Nullable Boolean compound;
    private int seen;
    private int brackets;

    Nesting(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Whether a semicolon after these tokens, which have only grown since the last call, is inside the statement. */
    boolean holdsSemicolon(List<Token> tokens, boolean hasOwnDelimiter) {
        if (compound == null) {
            compound = isCompound(new Cursor(tokens, dialect));
        }
        if (!compound || hasOwnDelimiter) {
            return compound;
        }
        for (; seen < tokens.size(); seen++) {
            follow(tokens);
        }
        return !open.isEmpty() || brackets > 0;
    }

    private static boolean isCompound(Cursor statement) {
        return statement.sees("BEGIN", "NOT", "ATOMIC")
                || statement.sees("IF")
                || (statement.takes("CREATE") && ROUTINES.contains(statement.objectKind()));
    }

    private void follow(List<Token> tokens) {
        Token token = tokens.get(seen);
        Token before = tokens.get(Math.max(0, seen - 1));
        String after = seen + 1 < tokens.size() ? tokens.get(seen + 1).keyword() : "";
        brackets += token.nesting();
        if (brackets > 0 || before.is(".") || before.is("@") || before.is("END")) {
            return;
        }
        boolean first =
                seen == 0 || before.kind() == Token.Kind.SEMICOLON || BEFORE_A_STATEMENT.contains(before.keyword());
        String inside = open.isEmpty() ? "" : open.element();
        if (token.is("CASE")
                || (token.is("BEGIN")
                        && (dialect == Dialect.MYSQL
                                ? !after.equals("=") && !after.equals(",")
                                : after.equals("ATOMIC")))
                || (token.is("IF") && first && open.isEmpty())) {
            open.push(token.keyword());
        } else if (token.is("IF") && first && inside.equals("IF")) {
            open.push("IF");
        } else if (token.is("END") && closes(inside, first, after)) {
            open.pop();
        }
    }

    /** Inside a BEGIN, only the blocks whose END stands alone need counting. A column may be named end. */
    private static boolean closes(String inside, boolean first, String after) {
        if (Set.of("IF", "LOOP", "WHILE", "REPEAT", "FOR").contains(after) && (first || after.equals("REPEAT"))) {
            return after.equals(inside);
        }
        return inside.equals("CASE") || (inside.equals("BEGIN") && first);
    }
}
