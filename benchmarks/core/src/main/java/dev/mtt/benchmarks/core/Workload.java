package dev.mtt.benchmarks.core;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A job over tables of one layout, and seeded rows for it. */
public final class Workload {
    private static final int FEWEST_ROWS = 512;
    private static final RowKind[] KINDS = {
        RowKind.INSERT,
        RowKind.INSERT,
        RowKind.INSERT,
        RowKind.INSERT,
        RowKind.INSERT,
        RowKind.UPDATE_BEFORE,
        RowKind.UPDATE_AFTER,
        RowKind.DELETE
    };

    private final String name;
    private final int tables;
    private final Map<String, Sample> columns;
    private final Sample.Data data;
    private final String transforms;

    /** @param name starts with a plus if SeaTunnel 2.3.10 cannot run the job */
    Workload(String name, int tables, Map<String, Sample> columns, Sample.Data data, String transforms) {
        this.name = name;
        this.tables = tables;
        this.columns = columns;
        this.data = data;
        this.transforms = transforms;
    }

    public String name() {
        return name.replace("+", "");
    }

    public boolean runsOnSeaTunnel() {
        return !name.contains("+");
    }

    /** The same job on other data. */
    Workload on(Sample.Data other) {
        return new Workload(
                name + "/" + other.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                tables,
                columns,
                other,
                transforms);
    }

    boolean reads(Sample column) {
        return columns.containsValue(column);
    }

    /** The text of the job file. */
    public String job() {
        String fields = columns.entrySet().stream()
                .map(column -> column.getKey() + " = \"" + column.getValue().type + "\"")
                .collect(Collectors.joining(", "));
        String schemas = IntStream.range(0, tables)
                .mapToObj(i -> "{ schema { table = \"" + table(i) + "\", fields { " + fields + " } } }")
                .collect(Collectors.joining("\n"));
        return "source { FakeSource { tables_configs = [\n" + schemas + "\n] } }\ntransform {\n" + transforms + "\n}\n";
    }

    /** Rows of all the tables, in no order. The rows of one table share its name, as a source's do. */
    public List<Row> rows() {
        Random random = new Random(1);
        String[] paths = IntStream.range(0, tables).mapToObj(Workload::table).toArray(String[]::new);
        return Stream.generate(() -> Row.of(
                        paths[random.nextInt(tables)],
                        KINDS[random.nextInt(KINDS.length)],
                        columns.values().stream()
                                .map(column -> column.draw(random, data))
                                .toArray()))
                .limit(Math.max(FEWEST_ROWS, 4 * tables))
                .toList();
    }

    private static String table(int index) {
        return "shop_" + index / 16 + ".orders_" + index % 16;
    }

    @Override
    public String toString() {
        return name();
    }
}
