package dev.mtt.processor.ddl;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Decides the conditions that migrations guard themselves with: whether information_schema has a table or column. */
final class Conditions {
    private static final Set<String> CURRENT = Set.of("DATABASE()", "SCHEMA()", "CURRENT_SCHEMA()", "CURRENT_SCHEMA");

    private Conditions() {}

    static Truth decide(Cursor condition, Catalog catalog) {
        Cursor in = unwrapped(condition);
        boolean negated = in.takes("NOT");
        boolean exists = in.takes("EXISTS");
        if (!in.sees("(")) {
            return Truth.PERHAPS;
        }
        Cursor query = unwrapped(in.group());
        boolean counts = query.has("COUNT", "(");
        Truth found = query.sees("SELECT") && counts != exists ? finds(query, catalog) : Truth.PERHAPS;
        Truth holds = switch (in.toString().replace(" ", "")) {
            case "" -> found;
            case ">0", ">=1", "=1", "<>0", "!=0" -> found;
            case "=0", "<1" -> found.not();
            default -> Truth.PERHAPS;
        };
        return negated ? holds.not() : holds;
    }

    private static Cursor unwrapped(Cursor in) {
        Cursor inside = in.copy();
        Cursor group = inside.sees("(") && !inside.peek(1).is("SELECT") ? inside.group() : in;
        return inside.atEnd() ? group : in;
    }

    private static Truth finds(Cursor query, Catalog catalog) {
        query.untilOneOf(Set.of("FROM"));
        String view = query.untilOneOf(Set.of("WHERE"))
                .toString()
                .replaceAll("[`\"]", "")
                .toLowerCase(Locale.ROOT);
        Map<String, String> wanted = new HashMap<>();
        while (query.takesOneOf("WHERE", "AND")) {
            Cursor test = unwrapped(query.untilOneOf(Set.of("AND")));
            String field = test.peek().text().toLowerCase(Locale.ROOT);
            if (!test.peek(1).is("=")) {
                return Truth.PERHAPS;
            }
            test.next();
            test.next();
            if (test.peek().isQuoted() && test.rest().size() == 1 && !Placeholders.in(test)) {
                wanted.put(field, test.string());
            } else if (!field.equals("table_schema")
                    || !CURRENT.contains(test.toString().toUpperCase(Locale.ROOT))) {
                return Truth.PERHAPS;
            }
        }
        String schema = wanted.remove("table_schema");
        String name = wanted.remove("table_name");
        String column = wanted.remove("column_name");
        if (name == null
                || !wanted.isEmpty()
                || !view.equals("from information_schema." + (column == null ? "tables" : "columns"))) {
            return Truth.PERHAPS;
        }
        Optional<Table> table = catalog.find(schema == null ? List.of(name) : List.of(schema, name));
        if (table.isPresent() && table.get().doubt != null) {
            return Truth.PERHAPS;
        }
        return Truth.of(
                table.filter(found -> column == null || found.find(column).isPresent())
                        .isPresent());
    }
}
