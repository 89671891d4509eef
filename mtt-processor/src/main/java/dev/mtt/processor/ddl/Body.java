package dev.mtt.processor.ddl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Walks the body of a routine or DO block, and hands on each statement that runs or may run. */
final class Body {
    private static final Set<String> LOOPS = Set.of("WHILE", "FOR", "FOREACH");
    private static final Set<String> JUMPS = Set.of("RETURN", "LEAVE", "EXIT");

    /** One open block, with whether the code around it runs, whether this branch does, and whether no earlier one did. */
    private record Block(Truth outer, Truth runs, Truth untaken) {}

    private final Catalog catalog;
    private final Consumer<Cursor> statements;
    private final Deque<Block> blocks = new ArrayDeque<>();
    private Truth goesOn = Truth.YES;

    private Body(Catalog catalog, Consumer<Cursor> statements) {
        this.catalog = catalog;
        this.statements = statements;
    }

    static void walk(Cursor body, Catalog catalog, Consumer<Cursor> statements) {
        Body walker = new Body(catalog, statements);
        while (!body.atEnd()) {
            walker.piece(body.until(cursor -> cursor.peek().kind() == Token.Kind.SEMICOLON));
            if (!body.atEnd()) {
                body.next();
            }
        }
    }

    /** What stands between two semicolons: the heads of any blocks, then a statement or an END. */
    private void piece(Cursor in) {
        boolean more;
        do {
            more = takesHead(in);
        } while (more);
        Truth runs = runs().and(goesOn);
        if (in.sees("END") || in.sees("UNTIL")) {
            blocks.poll();
        } else if (runs != Truth.NO && !in.atEnd()) {
            boolean jumps = JUMPS.contains(in.peek().keyword());
            boolean returns = in.sees("RETURN") && in.rest().size() == 1;
            Unclear reason = runs == Truth.YES
                    ? null
                    : in.unclear("whether this statement runs is only known when the script does");
            catalog.changes.perhaps(reason, () -> statements.accept(in));
            goesOn = jumps ? goesOn.and(returns ? runs.not() : Truth.PERHAPS) : goesOn;
        }
    }

    private boolean takesHead(Cursor in) {
        if (in.takes("<", "<")) {
            in.skipPast(">", ">");
        } else if (in.peek(1).is(":") && !in.peek(2).is("=")) {
            in.next();
            in.next();
        } else if (in.takes("BEGIN")) {
            in.takes("NOT", "ATOMIC");
            open(Truth.YES);
        } else if (in.takes("IF")) {
            open(condition(in));
        } else if (in.takesOneOf("ELSIF", "ELSEIF")) {
            branch(condition(in));
        } else if (in.takes("ELSE")) {
            branch(Truth.YES);
        } else if (in.takes("CASE")) {
            in.untilOneOf(Set.of("WHEN"));
            open(Truth.PERHAPS);
        } else if (in.takesOneOf("EXCEPTION", "WHEN")) {
            condition(in);
            blocks.poll();
            open(Truth.PERHAPS);
        } else if (LOOPS.contains(in.peek().keyword()) || in.sees("LOOP")) {
            in.skipPast(in.isMySql() && !in.sees("LOOP") ? "DO" : "LOOP");
            open(Truth.PERHAPS);
        } else if (in.takes("REPEAT")) {
            open(Truth.PERHAPS);
        } else if (in.sees("DECLARE") && in.has("BEGIN")) {
            boolean handler = in.has("HANDLER");
            in.skipPast("BEGIN");
            open(handler ? Truth.PERHAPS : Truth.YES);
        } else {
            return false;
        }
        return true;
    }

    private Truth condition(Cursor in) {
        Cursor condition = in.untilOneOf(Set.of("THEN"));
        in.takes("THEN");
        return Conditions.decide(condition, catalog);
    }

    private void open(Truth condition) {
        blocks.push(new Block(runs(), runs().and(condition), condition.not()));
    }

    private void branch(Truth condition) {
        Block block = Objects.requireNonNullElse(blocks.poll(), new Block(Truth.YES, Truth.YES, Truth.PERHAPS));
        blocks.push(new Block(
                block.outer(),
                block.outer().and(block.untaken()).and(condition),
                block.untaken().and(condition.not())));
    }

    private Truth runs() {
        return blocks.isEmpty() ? Truth.YES : blocks.element().runs();
    }
}
