package dev.mtt.processor.ddl;

import dev.mtt.runtime.DataType;
import dev.mtt.runtime.database.DatabaseType;
import dev.mtt.runtime.database.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Answers one of the queries with which migrations ask the database whether it has a table, a column or a key. */
final class Lookups {
    private static final Map<String, String> FIELDS = Map.of(
            "schemaname",
            "table_schema",
            "constraint_schema",
            "table_schema",
            "tablename",
            "table_name",
            "relname",
            "table_name",
            "attrelid",
            "relation",
            "conrelid",
            "relation",
            "attname",
            "column_name",
            "conname",
            "constraint_name",
            "contype",
            "constraint_type");
    private static final Pattern FOREIGN_KEYS = Pattern.compile(
            "(?i)(contype|constraint_type) ?= ?['`](f|c|FOREIGN KEY|CHECK)['`]|referenced_table_name ?(=|IS NOT)");
    private static final Pattern UNIQUE_KEYS =
            Pattern.compile("(?i)(contype|constraint_type) ?= ?['`](u|UNIQUE)['`]|index_name ?(<>|!=) ?['`]PRIMARY");
    private static final Set<DataType> TYPES_OF_ONE_NAME = Set.of(
            DataType.Simple.BOOLEAN,
            DataType.Simple.SMALLINT,
            DataType.Simple.INT,
            DataType.Simple.BIGINT,
            DataType.Simple.DATE);

    private final Catalog catalog;
    private final Variables variables;
    private final Evaluator evaluator;
    private final Map<String, String> wanted = new HashMap<>();

    Lookups(Catalog catalog, Variables variables, Evaluator evaluator) {
        this.catalog = catalog;
        this.variables = variables;
        this.evaluator = evaluator;
    }

    /** Scripts look up the names that the database made up. One that cannot be a primary key's does no harm. */
    static Optional<Value> nameOfOtherKey(Cursor query) {
        String sql = query.has("OR") || query.has("UNION") ? "" : query.toString();
        return FOREIGN_KEYS.matcher(sql).find()
                ? Optional.of(Value.of(Placeholders.FOREIGN_KEY))
                : Optional.of(Value.of(Placeholders.UNIQUE_KEY))
                        .filter(name -> UNIQUE_KEYS.matcher(sql).find());
    }

    static Truth hasRelation(Value name, Catalog catalog) {
        return name.known()
                .flatMap(text -> relation(text, catalog))
                .map(path -> catalog.find(path)
                        .map(Lookups::isSure)
                        .orElse(catalog.isOtherRelation(path) ? Truth.PERHAPS : Truth.NO))
                .orElse(Truth.PERHAPS);
    }

    /** Takes a query from its FROM on, and tells whether it has a row. It never has two. */
    Truth finds(Cursor query) {
        if (!query.takes("FROM") || !query.peek().isName()) {
            return Truth.PERHAPS;
        }
        query.takes("pg_catalog", ".");
        String view = query.untilOneOf(Set.of("WHERE"))
                .toString()
                .replaceAll("[`\"]", "")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("( as)? \\w+$", "");
        Cursor tests = query.until(cursor -> cursor.sees("LIMIT", "1"));
        if (tests.has("OR") || !tests.takes("WHERE") || !takesTests(tests)) {
            return Truth.PERHAPS;
        }
        Truth found = switch (view) {
            case "information_schema.tables", "pg_tables", "pg_class" -> {
                wanted.remove("table_type", "BASE TABLE");
                yield inTable(table -> Truth.YES);
            }
            case "information_schema.columns", "pg_attribute" -> column();
            case "information_schema.table_constraints", "pg_constraint" -> key();
            default -> Truth.PERHAPS;
        };
        return wanted.isEmpty() ? found : found.and(Truth.PERHAPS);
    }

    private boolean takesTests(Cursor tests) {
        do {
            Cursor test = tests.untilOneOf(Set.of("AND"));
            if (test.sees("(")
                    && test.copy().group().rest().size() == test.rest().size() - 2) {
                test = test.group();
            }
            if (!test.toString()
                            .matches("(?i)NOT (\\w+\\.)?attisdropped|(\\w+\\.)?(attnum ?> ?0|attisdropped ?= ?false)")
                    && !takesTest(test)) {
                return false;
            }
        } while (tests.takes("AND"));
        return true;
    }

    private boolean takesTest(Cursor test) {
        if (!test.peek().isName()) {
            return false;
        }
        List<String> name = test.dottedName();
        String field = name.get(name.size() - 1).toLowerCase(Locale.ROOT);
        if (test.takes("COLLATE")) {
            test.next();
        }
        boolean exact = test.takes("=")
                || (test.takes("LIKE")
                        && test.peek().isQuoted()
                        && !test.toString().contains("%"));
        if (!exact || (name.size() == 1 && variables.has(field))) {
            return false;
        }
        Value value = evaluator.all(test);
        return value.equals(Value.of(Placeholders.OWN_DATABASE))
                || value.known()
                        .filter(text -> wanted.put(FIELDS.getOrDefault(field, field), text) == null)
                        .isPresent();
    }

    private Truth column() {
        String name = wanted.remove("column_name");
        String type = wanted.remove("data_type");
        return name == null
                ? Truth.PERHAPS
                : inTable(table -> table.find(name)
                        .map(column -> type == null ? Truth.YES : hasType(column, type))
                        .orElse(Truth.NO));
    }

    private Truth hasType(TableColumn column, String name) {
        DataType type = catalog.dialect
                .column("", new DatabaseType(name, 0, null, false))
                .type();
        boolean own = TYPES_OF_ONE_NAME.contains(column.column.type());
        return catalog.dialect == Dialect.POSTGRESQL && (own || TYPES_OF_ONE_NAME.contains(type))
                ? Truth.of(type.equals(column.column.type()))
                : Truth.PERHAPS;
    }

    /** Only primary keys are known for sure: checks and foreign keys are not kept. */
    private Truth key() {
        boolean primary = wanted.remove("constraint_type", "p") || wanted.remove("constraint_type", "PRIMARY KEY");
        String name = wanted.remove("constraint_name");
        if (!primary && (name == null || !name.matches("(?i)pk_.*|.*_pk(ey)?"))) {
            return Truth.PERHAPS;
        }
        if (name != null && !wanted.containsKey("table_name") && !wanted.containsKey("relation")) {
            Optional<Table> owner = catalog.ownerOfIndex(List.of(name));
            boolean elsewhere = catalog.tables().stream()
                    .anyMatch(table -> table.doubt != null || table.key(name).isPresent());
            return owner.map(Lookups::isSure).orElse(elsewhere ? Truth.PERHAPS : Truth.NO);
        }
        return inTable(table -> Truth.of(table.primaryKey()
                .filter(key -> name == null || table.same(key.name, name))
                .isPresent()));
    }

    private Truth inTable(Function<Table, Truth> test) {
        String schema = wanted.remove("table_schema");
        String name = wanted.remove("table_name");
        Optional<List<String>> path = name == null
                ? Optional.ofNullable(wanted.remove("relation")).flatMap(text -> relation(text, catalog))
                : Optional.of(schema == null ? List.of(name) : List.of(schema, name));
        if (path.isEmpty()) {
            return Truth.PERHAPS;
        }
        boolean anywhere = name != null
                && (schema == null || (catalog.dialect == Dialect.MYSQL && catalog.database.equals(Database.UNNAMED)));
        return catalog.find(path.get())
                .map(table -> table.doubt == null ? test.apply(table) : Truth.PERHAPS)
                .orElseGet(() -> catalog.isOtherRelation(path.get())
                                || (anywhere
                                        && !catalog.matching(List.of(String.valueOf(name)))
                                                .isEmpty())
                        ? Truth.PERHAPS
                        : Truth.NO);
    }

    private static Truth isSure(Table table) {
        return table.doubt == null ? Truth.YES : Truth.PERHAPS;
    }

    private static Optional<List<String>> relation(String text, Catalog catalog) {
        return Optional.of(text)
                .filter(name -> name.matches("(\\w+|\"\\w+\")(\\.(\\w+|\"\\w+\"))?"))
                .map(name -> new Cursor(Lexer.inside(Token.NONE, name, catalog.dialect), catalog.dialect).dottedName());
    }
}
