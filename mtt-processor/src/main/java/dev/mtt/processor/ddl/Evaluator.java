package dev.mtt.processor.ddl;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Works out the expressions with which scripts guard their DDL and put it together. Anything else is unknown. */
final class Evaluator {
    private static final int DEEPEST = 60;
    private static final Set<String> COMPARISON = Set.of("=", "<", ">", "!");
    private static final Set<String> AFTER_ITEMS = Set.of("FROM", "WHERE");

    private final Catalog catalog;
    private final Variables variables;
    private int depth;

    /** How many rows the query that is being worked out finds. */
    private Value count = Value.UNKNOWN;

    Evaluator(Catalog catalog, Variables variables) {
        this.catalog = catalog;
        this.variables = variables;
    }

    /** Takes all of an expression or query. */
    Value all(Cursor in) {
        if (in.takes("SELECT")) {
            return select(in);
        }
        Value value = either(in);
        while (!in.atEnd()) {
            value = value.or(either(in)).blurred();
        }
        return value;
    }

    /** Takes all of a query. */
    Truth hasRows(Cursor query) {
        boolean mayAggregate = query.untilOneOf(AFTER_ITEMS).has("(");
        return mayAggregate ? Truth.PERHAPS : new Lookups(catalog, variables, this).finds(query);
    }

    private Value select(Cursor in) {
        Cursor items = in.untilOneOf(AFTER_ITEMS);
        if (in.atEnd() || in.toString().equalsIgnoreCase("FROM DUAL")) {
            return item(items);
        }
        Optional<Value> keyName = Lookups.nameOfOtherKey(in);
        Truth found = new Lookups(catalog, variables, this).finds(in);
        if (items.toString().matches("(?i).*\\bcount ?\\(.*") && !items.has(",")) {
            Value outer = count;
            count = Value.of(found);
            Value counted = item(items);
            count = outer;
            return counted;
        }
        Value value = item(items.copy());
        if (found == Truth.PERHAPS || items.has("(")) {
            return keyName.map(name -> value.blurred().equals(Value.UNKNOWN) ? name : value.blurred())
                    .orElseGet(value::blurred);
        }
        return found == Truth.YES ? value : Value.NULL;
    }

    private Value item(Cursor in) {
        return all(in.until(cursor ->
                cursor.sees("AS") || (cursor.peek(-1).is(")") && cursor.rest().size() == 1 && !cursor.sees("END"))));
    }

    private Value either(Cursor in) {
        Value value = both(in);
        while (in.takes("OR")) {
            value = Value.of(value.truth().not().and(both(in).truth().not()).not());
        }
        return value;
    }

    private Value both(Cursor in) {
        Value value = negation(in);
        while (in.takes("AND")) {
            value = Value.of(value.truth().and(negation(in).truth()));
        }
        return value;
    }

    private Value negation(Cursor in) {
        return in.takes("NOT") ? Value.of(comparison(in).truth().not()) : comparison(in);
    }

    private Value comparison(Cursor in) {
        Value left = sum(in);
        if (in.takes("IS", "NULL")) {
            return Value.of(left.isNull());
        }
        if (in.takes("IS", "NOT", "NULL")) {
            return Value.of(left.isNull().not());
        }
        StringBuilder signs = new StringBuilder();
        while (COMPARISON.contains(in.peek().keyword())) {
            signs.append(in.next().text());
        }
        return signs.isEmpty() ? left : Value.of(compare(left, signs.toString().replace("!=", "<>"), sum(in)));
    }

    private static Truth compare(Value left, String signs, Value right) {
        return left.number()
                .flatMap(first -> right.number().map(second -> first < second ? "<" : first > second ? ">" : "="))
                .filter(order -> signs.length() <= 2 && !signs.contains("!"))
                .map(order -> Truth.of(signs.contains(order)))
                .orElse(Truth.PERHAPS);
    }

    private Value sum(Cursor in) {
        Value value = operand(in);
        while (in.sees("+") || in.sees("-") || (in.sees("||") && !in.isMySql())) {
            String sign = in.next().text();
            Value right = operand(in);
            value = sign.equals("||")
                    ? value.plus(right)
                    : value.number()
                            .flatMap(first ->
                                    right.number().map(second -> sign.equals("+") ? first + second : first - second))
                            .map(Value::of)
                            .orElse(Value.UNKNOWN);
        }
        return value;
    }

    private Value operand(Cursor in) {
        if (++depth > DEEPEST) {
            throw in.unclear("this expression is nested more than " + DEEPEST + " deep");
        }
        Value value = in.atEnd() ? Value.UNKNOWN : primary(in);
        depth--;
        while (in.takes("::", "text")
                || in.takes("::", "varchar")
                || in.takes("::", "regclass")
                || in.takes("COLLATE", in.peek(1).text())) {
            // These leave the text as it is.
        }
        return value;
    }

    private Value primary(Cursor in) {
        Token token = in.peek();
        if (token.kind() == Token.Kind.STRING
                || (token.isQuoted()
                        && in.isMySql()
                        && !variables.has(token.text().toLowerCase(Locale.ROOT)))) {
            return Value.of(in.string());
        }
        if (token.is("(")) {
            return all(in.group());
        }
        if (in.takes("CASE")) {
            return choice(in);
        }
        if (in.sees("EXISTS", "(", "SELECT") && in.takes("EXISTS")) {
            return Value.of(hasRows(in.group()));
        }
        if (!in.peek(token.is("@") ? 1 : 0).isName()) {
            in.next();
            return Value.UNKNOWN;
        }
        in.takes("pg_catalog", ".");
        String name = Variables.name(in);
        if (name.equals("count") && in.sees("(")) {
            return in.group().toString().matches("\\*|\\d|(?i:\\w+_name)") ? count : Value.UNKNOWN;
        }
        if (in.sees("(")) {
            return Builtins.call(
                    name, in.group().items().stream().map(this::all).toList(), catalog);
        }
        if (in.takes(".")) {
            // A field of a record is as little known as the record.
            in.takes(in.peek().text());
            return variables.get(name).known().isPresent() ? Value.UNKNOWN : variables.get(name);
        }
        return switch (name) {
            case "null" -> Value.NULL;
            case "true", "false" -> Value.of(Truth.of(name.equals("true")));
            case "current_schema" -> Builtins.call(name, List.of(), catalog);
            default -> Value.of(name).number().map(Value::of).orElseGet(() -> variables.get(name));
        };
    }

    /** Takes what follows CASE. */
    private Value choice(Cursor in) {
        Optional<Value> subject = in.sees("WHEN") ? Optional.empty() : Optional.of(either(in));
        Value value = new Value(Set.of());
        Truth untaken = Truth.YES;
        while (in.takes("WHEN")) {
            Value test = either(in);
            Truth holds = subject.map(left -> compare(left, "=", test)).orElseGet(test::truth);
            if (!in.takes("THEN")) {
                return value.blurred();
            }
            Value result = either(in);
            value = untaken.and(holds) == Truth.NO ? value : value.or(result);
            untaken = untaken.and(holds.not());
        }
        Value otherwise = in.takes("ELSE") ? either(in) : Value.NULL;
        value = untaken == Truth.NO ? value : value.or(otherwise);
        return in.takes("END") ? value : value.blurred();
    }
}
