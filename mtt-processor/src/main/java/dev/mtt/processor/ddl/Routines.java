package dev.mtt.processor.ddl;

import dev.mtt.processor.diagnostic.JobException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Follows the DDL that a script runs indirectly: in DO blocks, in routines that it calls, and from strings. */
final class Routines {
    private static final int DEEPEST = 20;
    private static final int COUNTED_STEPS = 50_000;
    private static final int MOST_STEPS = 500_000;
    private static final Pattern TABLE_DDL = Pattern.compile("(?i)\\b(ALTER|CREATE|DROP)\\s++TABLE\\b");

    private record Routine(List<Cursor> parameters, Cursor body) {}

    final Catalog catalog;
    final Variables variables;

    private final Consumer<Cursor> statements;
    private final Map<String, Routine> definitions = new HashMap<>();
    private final Set<String> running = new HashSet<>();
    private int depth;
    private int steps;

    Routines(Catalog catalog, Consumer<Cursor> statements) {
        this.catalog = catalog;
        this.statements = statements;
        this.variables = new Variables(catalog);
    }

    boolean isRunning() {
        return depth > 0;
    }

    /** Applies one statement of a body. */
    void step(Cursor in) {
        count(in);
        statements.accept(in);
    }

    /** Whether so much has run, as when loops fill tables with test data, that rounds are no longer counted. */
    boolean hasRunLong() {
        return steps > COUNTED_STEPS;
    }

    /** Ends loops and calls that multiply without bound. */
    void count(Cursor in) {
        if (++steps > MOST_STEPS) {
            throw new JobException(
                    "BadScript",
                    in.peek().position(),
                    "One statement of the script runs more than " + MOST_STEPS + " others, which MTT does not follow.");
        }
    }

    /** Takes what follows CREATE FUNCTION or CREATE PROCEDURE. */
    void define(Cursor in) {
        List<Token> name = in.until(cursor -> cursor.sees("(")).rest();
        if (!name.isEmpty() && !in.atEnd()) {
            definitions.put(
                    name.get(name.size() - 1).text().toLowerCase(Locale.ROOT),
                    new Routine(in.group().items(), in));
        }
    }

    /** Runs a body: in MySQL the tokens themselves, in PostgreSQL the longest string among them. */
    void run(Cursor in, Map<String, Value> parameters) {
        variables.within(parameters, () -> {
            if (in.isMySql()) {
                in.untilOneOf(Set.of("BEGIN", "IF", "ALTER", "CREATE", "DROP", "RENAME", "CALL", "RETURN"));
                walk(in);
            } else {
                in.rest().stream()
                        .filter(token -> token.kind() == Token.Kind.STRING)
                        .max(Comparator.comparing(token -> token.text().length()))
                        .ifPresent(body -> walk(tokens(body, body.text())));
            }
        });
    }

    /** Looks through a statement that is no DDL for the DDL that it sets off. */
    void follow(Cursor in) {
        boolean conditional = in.has("FROM") || in.has("WHERE") || in.has("CASE");
        catalog.changes.perhaps(
                conditional ? in.unclear("how often this runs is only known when the script does") : null,
                () -> calls(in.copy()));
        variables.follow(in.copy());
        Token at = in.peek();
        if (in.isMySql() && in.takes("PREPARE")) {
            String name = prepared(in);
            in.takes("FROM");
            variables.set(name, variables.evaluate(in));
        } else if (in.takes("EXECUTE")) {
            if (in.isMySql() && !in.takes("IMMEDIATE")) {
                execute(at, variables.get(prepared(in)));
            } else if (in.rest().size() == 1 && in.peek().kind() == Token.Kind.STRING) {
                walk(tokens(in.peek(), in.peek().text()));
            } else {
                execute(at, variables.evaluate(in.untilOneOf(Set.of("INTO", "USING"))));
            }
        } else if (in.peek(in.rest().size() - 1).text().equals("gexec")) {
            execute(at, variables.evaluate(in.until(cursor -> cursor.peek().kind() == Token.Kind.COMMAND)));
        }
    }

    /** Takes the name of a prepared statement, and gives that of the variable that holds its text. */
    private static String prepared(Cursor in) {
        return "@ " + Variables.name(in);
    }

    private void execute(Token at, Value sql) {
        variables.spend(sql);
        Unclear reason = sql.texts().size() == 1 ? null : new Unclear(at.position(), Placeholders.unknown(""));
        for (String text : sql.texts()) {
            List<Token> tokens = tokens(at, text).rest().stream()
                    .map(token -> token.movedTo(at))
                    .toList();
            catalog.changes.perhaps(reason, () -> walk(new Cursor(tokens, catalog.dialect)));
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
            Routine routine = definitions.get(name);
            if (routine != null && running.add(name)) {
                try {
                    call(routine, in.atEnd() ? List.of() : in.copy().group().items());
                } finally {
                    running.remove(name);
                }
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

    private void call(Routine routine, List<Cursor> arguments) {
        Map<String, Value> parameters = new HashMap<>();
        for (int i = 0; i < Math.min(arguments.size(), routine.parameters().size()); i++) {
            Cursor parameter = routine.parameters().get(i).copy();
            Cursor argument = arguments.get(i);
            Value value = variables.evaluate(argument.copy());
            if (parameter.takesOneOf("OUT", "INOUT") && !argument.atEnd()) {
                variables.set(Variables.name(argument), Value.UNKNOWN);
            }
            parameter.takes("IN");
            parameters.put(parameter.peek().text().toLowerCase(Locale.ROOT), value);
            parameters.put("$" + (i + 1), value);
        }
        run(routine.body().copy(), parameters);
    }

    private Cursor tokens(Token at, String sql) {
        try {
            return new Cursor(Lexer.inside(at, sql, catalog.dialect), catalog.dialect);
        } catch (JobException notSql) {
            if (TABLE_DDL.matcher(sql).find()) {
                throw new Unclear(at.position(), "this text holds DDL, but is not understood as SQL");
            }
            return new Cursor(List.of(), catalog.dialect);
        }
    }

    private void walk(Cursor body) {
        if (depth >= DEEPEST) {
            throw body.unclear("routines are nested more than " + DEEPEST + " deep");
        }
        steps = depth++ == 0 ? 0 : steps;
        try {
            new Body(this).walk(body);
        } finally {
            depth--;
        }
    }
}
