package dev.mtt.processor.ddl;

import dev.mtt.processor.diagnostic.JobException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Follows the DDL that a script runs indirectly: in DO blocks, in routines that it calls, and from strings. */
final class Routines {
    private static final int DEEPEST = 20;
    private static final Pattern DDL = Pattern.compile("(?i)\\s*(ALTER|CREATE|DROP|RENAME)\\s");
    private static final Pattern TABLE_DDL = Pattern.compile("(?i)\\b(ALTER|CREATE|DROP)\\s++TABLE\\b");
    private static final Pattern FORMAT_ARGUMENT = Pattern.compile("%(\\d+\\$)?[IsL]");

    /** DDL in a string, which a later EXECUTE may run. */
    private record Prepared(Token at, String sql, boolean chosen) {}

    private final Catalog catalog;
    private final Consumer<Cursor> statements;
    private final Map<String, Cursor> definitions = new HashMap<>();
    private final Set<String> called = new HashSet<>();
    private final List<Prepared> prepared = new ArrayList<>();
    private int depth;

    Routines(Catalog catalog, Consumer<Cursor> statements) {
        this.catalog = catalog;
        this.statements = statements;
    }

    boolean isRunning() {
        return depth > 0;
    }

    /** Takes what follows CREATE FUNCTION or CREATE PROCEDURE. */
    void define(Cursor in) {
        List<Token> name = in.until(cursor -> cursor.sees("(")).rest();
        if (!name.isEmpty() && !in.atEnd()) {
            in.skip();
            definitions.put(name.get(name.size() - 1).text().toLowerCase(Locale.ROOT), in);
        }
    }

    /** Runs a body: in MySQL the tokens themselves, in PostgreSQL the last string among them that follows no LANGUAGE. */
    void run(Cursor in) {
        if (in.isMySql()) {
            in.untilOneOf(Set.of("BEGIN", "IF", "ALTER", "CREATE", "DROP", "RENAME", "CALL", "RETURN"));
            walk(in);
            return;
        }
        in.rest().stream()
                .filter(token -> token.kind() == Token.Kind.STRING)
                .max(Comparator.comparing(token -> token.text().length()))
                .ifPresent(body -> walk(body, body.text()));
    }

    /** Looks through a statement that is no DDL for the DDL that it sets off. */
    void follow(Cursor in) {
        boolean executes =
                in.has("EXECUTE") || in.rest().get(in.rest().size() - 1).text().equals("gexec");
        Cursor literal = in.copy();
        if (literal.takes("EXECUTE")
                && literal.rest().size() == 1
                && literal.peek().kind() == Token.Kind.STRING) {
            walk(literal.peek(), literal.peek().text());
            return;
        }
        noteStrings(in.copy());
        boolean conditional = in.has("FROM") || in.has("WHERE") || in.has("CASE");
        catalog.changes.perhaps(
                conditional ? in.unclear("how often this runs is only known when the script does") : null,
                () -> calls(in.copy()));
        if (executes) {
            List<Prepared> candidates = List.copyOf(prepared);
            prepared.clear();
            for (Prepared text : candidates) {
                Unclear reason = text.chosen() && candidates.size() == 1
                        ? null
                        : new Unclear(text.at().position(), Placeholders.unknown(""));
                catalog.changes.perhaps(reason, () -> walk(text.at(), text.sql()));
            }
        }
    }

    private void calls(Cursor in) {
        boolean call = in.sees("CALL");
        while (!in.atEnd()) {
            Token token = in.next();
            if (!token.isName() || !(in.sees("(") || (call && in.atEnd()))) {
                continue;
            }
            String name = token.text().toLowerCase(Locale.ROOT);
            Cursor definition = definitions.get(name);
            if (definition != null && (called.add(name) || !isRunning())) {
                run(definition.copy());
            } else if (name.equals("addgeometrycolumn") || name.equals("dropgeometrycolumn")) {
                Set<String> arguments =
                        in.copy().group().rest().stream().map(Token::text).collect(Collectors.toSet());
                Unclear reason = new Unclear(token.position(), token.text() + " is not understood");
                catalog.tables().stream()
                        .filter(table -> arguments.contains(table.path.table()))
                        .forEach(table -> table.doubt(reason));
            }
        }
    }

    private void noteStrings(Cursor in) {
        for (int conditions = 0; !in.atEnd(); ) {
            boolean concat = in.takes("CONCAT", "(");
            if (in.sees("IF", "(") && conditions++ == 0 && takesChoice(in)) {
                continue;
            }
            Token token = in.next();
            if (isDdl(token)) {
                StringBuilder sql = new StringBuilder(token.text());
                while (in.takes("||") || (concat && in.takes(",")) || in.peek().kind() == Token.Kind.STRING) {
                    Cursor operand = in.until(cursor -> cursor.sees("||")
                            || cursor.sees(",")
                            || cursor.peek().nesting() < 0);
                    sql.append(
                            operand.rest().stream().allMatch(Token::isQuoted) && !operand.atEnd()
                                    ? operand.string()
                                    : Placeholders.COMPUTED);
                }
                prepared.add(new Prepared(
                        token,
                        FORMAT_ARGUMENT.matcher(sql).replaceAll(Matcher.quoteReplacement(Placeholders.COMPUTED)),
                        false));
            }
        }
    }

    /** MySQL has no IF outside routines, so scripts choose between two strings: {@code IF(condition, 'ALTER ...', 'SELECT 1')}. */
    private boolean takesChoice(Cursor in) {
        Cursor call = in.copy();
        call.next();
        List<Cursor> arguments = call.group().items();
        Truth truth = arguments.size() == 3 ? Conditions.decide(arguments.get(0), catalog) : Truth.PERHAPS;
        List<Token> chosen = truth == Truth.PERHAPS
                ? List.of()
                : arguments.get(truth == Truth.YES ? 1 : 2).rest();
        if (chosen.size() != 1) {
            return false;
        }
        if (isDdl(chosen.get(0))) {
            prepared.add(new Prepared(chosen.get(0), chosen.get(0).text(), true));
        }
        in.next();
        in.skip();
        return true;
    }

    private static boolean isDdl(Token token) {
        return token.isQuoted() && DDL.matcher(token.text()).lookingAt();
    }

    private void walk(Token at, String sql) {
        List<Token> tokens;
        try {
            tokens = Lexer.inside(at, sql, catalog.dialect);
        } catch (JobException notSql) {
            if (TABLE_DDL.matcher(sql).find()) {
                throw new Unclear(at.position(), "this text holds DDL, but is not understood as SQL");
            }
            return;
        }
        walk(new Cursor(tokens, catalog.dialect));
    }

    private void walk(Cursor body) {
        if (depth >= DEEPEST) {
            throw body.unclear("routines are nested more than " + DEEPEST + " deep");
        }
        depth++;
        try {
            Body.walk(body, catalog, statements);
        } finally {
            // Within one statement of the script a routine is followed once, which ends recursion.
            if (--depth == 0) {
                called.clear();
            }
        }
    }
}
