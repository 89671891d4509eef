package dev.mtt.benchmarks.core;

import static dev.mtt.benchmarks.core.RandomSql.pick;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.Column;

/** A random schema, a random chain of transforms over it, and random rows for it. */
final class RandomJob {
    private static final List<String> NAMES =
            List.of("id", "name", "csv", "errors", "userName", "class", "value", "x", "data", "金额", "script");
    private static final List<String> TEXTS = List.of("", "a", "b", "abc", "ab, c,d", " a1 ", "Été", "雪", "ß42", "A,b");

    private final Random random;
    private final Map<String, String> fields = new LinkedHashMap<>();
    private final List<String> blocks = new ArrayList<>();
    private int newColumns;

    RandomJob(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        fields.put("pk", "int");
        fields.put("label", "string");
        NAMES.stream()
                .filter(name -> random.nextInt(4) > 0)
                .forEach(name -> fields.put(name, pick(random, RandomSql.TYPES)));
        for (int i = 1 + random.nextInt(4); i > 0; i--) {
            // SeaTunnel says what the chain has made so far, so that MTT has no part in choosing its test.
            blocks.add(block(new SeaTunnelJob(text()).outputTables().get(0)));
        }
    }

    String text() {
        String declared = fields.entrySet().stream()
                .map(field ->
                        "\"" + field.getKey() + "\" = \"" + field.getValue().replace("decimal", "decimal(12,2)") + "\"")
                .collect(Collectors.joining(", "));
        return "source { FakeSource { schema { table = \"db.t\", fields { " + declared
                + " }, primaryKey { name = k, columnNames = [pk] } } } }\ntransform {\n"
                + (blocks.isEmpty() ? "Sql { query = \"select * from dual\" }" : String.join("\n", blocks)) + "\n}";
    }

    private String block(CatalogTable table) {
        Map<String, List<String>> byType = new TreeMap<>();
        for (Column column : table.getTableSchema().getColumns()) {
            if (column.getName().matches("[\\p{L}\\d]+")) {
                String type = column.getDataType().getSqlType().name().toLowerCase(Locale.ROOT);
                byType.computeIfAbsent(type, unused -> new ArrayList<>()).add(column.getName());
            }
        }
        List<String> names = byType.values().stream().flatMap(List::stream).toList();
        String any = "\"" + pick(random, names) + "\"";
        String text = "\"" + pick(random, byType.get("string")) + "\"";
        return switch (random.nextInt(14)) {
            case 0 -> "Copy { fields { %s = %s } }".formatted(newName(), any);
            case 1 -> "Filter { include_fields = [%s] }".formatted(quoted(some(names)));
            case 2 ->
                "Replace { replace_field = %s, pattern = \"[ab]\", replacement = \"_\", is_regex = true, replace_first = %s }"
                        .formatted(text, random.nextBoolean());
            case 3 ->
                "Split { separator = \",\", split_field = %s, output_fields = [%s, %s] }"
                        .formatted(text, newName(), newName());
            case 4 -> "FilterRowKind { exclude_kinds = [%s] }".formatted(pick(random, List.of(RowKind.values())));
            case 5 ->
                "FieldMapper { field_mapper { %s } }"
                        .formatted(some(names).stream()
                                .map(name -> "\"" + name + "\" = \""
                                        + (name.equals("label") || random.nextBoolean() ? name : newName()) + "\"")
                                .collect(Collectors.joining(", ")));
            default -> "Sql { query = \"\"\"%s \"\"\" }".formatted(query(new RandomSql(random, byType), names));
        };
    }

    private String query(RandomSql sql, List<String> names) {
        boolean star = random.nextBoolean();
        List<String> items = new ArrayList<>(star ? List.of("*") : some(names));
        for (int i = 1 + random.nextInt(4); i > 0; i--) {
            items.add(sql.expression(pick(random, RandomSql.TYPES), 1 + random.nextInt(3)) + " as " + newName());
        }
        if (random.nextBoolean()) {
            items.add("concat(" + sql.expression(pick(random, RandomSql.TYPES), 2) + ",'" + newName() + "')");
        }
        return "select " + String.join(", ", items) + " from dual"
                + (star && random.nextInt(4) == 0
                        ? " lateral view " + pick(random, List.of("", "outer ")) + "explode(split(label, ',')) as "
                                + newName()
                        : "")
                + (random.nextInt(3) == 0 ? " where " + sql.expression("condition", 2) : "");
    }

    /** Some of the columns in some order, always with the one that later steps rely on for text. */
    private List<String> some(List<String> names) {
        List<String> kept = new ArrayList<>(names);
        kept.removeIf(name -> !name.equals("label") && random.nextInt(4) == 0);
        Collections.shuffle(kept, random);
        return kept;
    }

    private static String quoted(List<String> names) {
        return names.stream().map(name -> "\"" + name + "\"").collect(Collectors.joining(", "));
    }

    private String newName() {
        return "c" + newColumns++;
    }

    Row row() {
        Object[] values = fields.values().stream()
                .map(type -> random.nextInt(8) == 0 ? null : value(type))
                .toArray();
        return Row.of("db.t", pick(random, List.of(RowKind.values())), values);
    }

    private Object value(String type) {
        int number = random.nextBoolean() ? random.nextInt(7) - 2 : random.nextInt(20_001) - 10_000;
        return switch (type) {
            case "int" -> Integer.valueOf(number);
            case "bigint" -> Long.valueOf(number);
            case "double" -> Double.valueOf(number / (random.nextBoolean() ? 2.0 : 1000.0));
            case "float" -> Float.valueOf(number / 10f);
            case "decimal" -> BigDecimal.valueOf(number * 25L, 2);
            case "date" -> LocalDate.of(2024, 2, 29).plusDays(number);
            case "timestamp" -> LocalDateTime.of(2024, 2, 29, 0, 0).plusSeconds(number * 4_567L);
            default -> pick(random, TEXTS);
        };
    }
}
