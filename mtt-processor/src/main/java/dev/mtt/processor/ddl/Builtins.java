package dev.mtt.processor.ddl;

import dev.mtt.runtime.database.Dialect;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The databases' functions with which scripts put statements together. */
final class Builtins {
    private static final Pattern FORMAT_ARGUMENT = Pattern.compile("%(?:(\\d{1,3})\\$)?-?(\\d*)([IsL%])");

    private Builtins() {}

    static Value call(String name, List<Value> arguments, Catalog catalog) {
        Value first = arguments.isEmpty() ? Value.UNKNOWN : arguments.get(0);
        Value unknown = arguments.stream().reduce(Value.UNKNOWN, Value::or).blurred();
        boolean three = arguments.size() == 3;
        return switch (name) {
            case "concat" ->
                arguments.stream()
                        .map(value -> catalog.dialect == Dialect.MYSQL ? value : value.without(Value.NULL.texts()))
                        .reduce(Value.of(""), Value::plus);
            case "format" ->
                first.texts().size() == 1 && catalog.dialect != Dialect.MYSQL ? format(arguments) : unknown;
            case "quote_ident" -> quoted(first, "\"");
            case "quote_literal" -> quoted(first, "'");
            case "lower" -> first.map(text -> text.toLowerCase(Locale.ROOT));
            case "upper" -> first.map(text -> text.toUpperCase(Locale.ROOT));
            case "lpad" -> three ? padded(first, arguments.get(1), arguments.get(2)) : unknown;
            case "if" -> three ? choice(first.truth(), arguments.get(1), arguments.get(2)) : unknown;
            case "database", "schema", "current_database" ->
                Value.of(catalog.database.equals(Database.UNNAMED) ? Placeholders.OWN_DATABASE : catalog.database);
            case "current_schema" ->
                Value.of(String.valueOf(catalog.place(List.of("")).schema()));
            case "to_regclass" -> choice(Lookups.hasRelation(first, catalog), first, Value.NULL);
            default -> unknown;
        };
    }

    private static Value choice(Truth condition, Value then, Value otherwise) {
        return condition == Truth.PERHAPS ? then.or(otherwise) : condition == Truth.YES ? then : otherwise;
    }

    private static Value padded(Value text, Value width, Value filler) {
        int wanted = width.number()
                .filter(number -> number > 0 && number < 64)
                .orElse(0L)
                .intValue();
        return filler.known()
                .filter(fill -> fill.length() == 1 && wanted > 0)
                .map(fill ->
                        text.map(own -> (fill.repeat(Math.max(0, wanted - own.length())) + own).substring(0, wanted)))
                .orElse(Value.UNKNOWN);
    }

    /** A plain name stays bare, as in PostgreSQL, since scripts join it to other text. */
    private static Value quoted(Value value, String quote) {
        Value inside = value.map(text -> text.replace(quote, quote + quote));
        return quote.equals("\"")
                        && value.texts().stream()
                                .allMatch(text -> Placeholders.in(text) || text.matches("[a-z_][a-z0-9_]*"))
                ? value
                : Value.of(quote).plus(inside).plus(Value.of(quote));
    }

    private static Value format(List<Value> arguments) {
        String template = arguments.get(0).texts().iterator().next();
        Value result = Value.of("");
        int position = 0;
        int done = 0;
        for (Matcher slot = FORMAT_ARGUMENT.matcher(template); slot.find(); done = slot.end()) {
            result = result.plus(Value.of(template.substring(done, slot.start())));
            if (slot.group(3).equals("%")) {
                result = result.plus(Value.of("%"));
                continue;
            }
            position = slot.group(1) == null ? position + 1 : Integer.parseInt(slot.group(1));
            Value argument = position < arguments.size() && slot.group(2).isEmpty()
                    ? arguments.get(position).without(Value.NULL.texts())
                    : Value.UNKNOWN;
            result = result.plus(
                    slot.group(3).equals("s")
                            ? argument
                            : quoted(argument, slot.group(3).equals("I") ? "\"" : "'"));
        }
        return result.plus(Value.of(template.substring(done)));
    }
}
