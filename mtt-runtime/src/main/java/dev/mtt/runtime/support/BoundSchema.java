package dev.mtt.runtime.support;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.ConstraintKey;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.routing.Keys;
import dev.mtt.runtime.routing.Unions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/** An output table as it is for a bound table, whose lengths, defaults and keys may have changed since the build. */
final class BoundSchema {
    private final JobModel.Table table;
    private final JobModel.Exit exit;
    private final TableSchema actual;
    private final Map<String, Column> actualByName;
    private final Map<String, String> outputNames = new HashMap<>();

    private BoundSchema(JobModel.Table table, JobModel.Exit exit, TableSchema actual) {
        this.table = table;
        this.exit = exit;
        this.actual = actual;
        this.actualByName = actual.columns().stream().collect(Collectors.toMap(Column::name, column -> column));
    }

    /** The {@code passed} columns are the actual table's new ones under their output names, or none. */
    static TableSchema of(JobModel.Table table, JobModel.Exit exit, TableSchema actual, List<Column> passed) {
        if (exit.isErrorRows()) {
            return exit.schema();
        }
        BoundSchema bound = new BoundSchema(table, exit, actual);
        return bound.withKeys(bound.columns(passed));
    }

    private List<Column> columns(List<Column> passed) {
        boolean gainedNulls = anyRead((now, built) -> now.nullable() && !built.nullable());
        boolean grew = anyRead(Unions::isLonger);
        List<Column> columns = new ArrayList<>();
        for (Column column : exit.schema().columns()) {
            int origin = exit.origins().get(columns.size());
            if (origin >= 0) {
                columns.add(copied(column, table.schema().columns().get(origin)));
            } else {
                // What the build derived from the old attributes no longer holds.
                boolean mayBeNull = gainedNulls && !exit.schema().primaryKey().contains(column.name());
                Column computed = column.withNullable(column.nullable() || mayBeNull);
                columns.add(grew && column.length() > 0 ? computed.withLength(0).withSourceType(null) : computed);
            }
        }
        Set<String> known = Set.copyOf(table.schema().columnNames());
        List<String> added = actual.columnNames().stream()
                .filter(name -> !known.contains(name))
                .toList();
        for (int i = 0; i < passed.size(); i++) {
            outputNames.put(added.get(i), passed.get(i).name());
        }
        columns.addAll(passed);
        return columns;
    }

    private boolean anyRead(BiPredicate<Column, Column> test) {
        return table.computedWith().stream()
                .map(table.schema().columns()::get)
                .anyMatch(built ->
                        changed(built).filter(now -> test.test(now, built)).isPresent());
    }

    private Column copied(Column column, Column built) {
        outputNames.putIfAbsent(built.name(), column.name());
        return changed(built)
                .map(now -> now.type().equals(column.type())
                        ? now.withName(column.name()).withSinkType(column.sinkType())
                        : column.withNullable(column.nullable() || now.nullable()))
                .orElse(column);
    }

    /** A source that tells only names and types, such as a file, says nothing against the build. */
    private Optional<Column> changed(Column built) {
        return Optional.ofNullable(actualByName.get(built.name()))
                .filter(now -> !now.equals(built) && !now.equals(Column.of(now.name(), now.type())));
    }

    private TableSchema withKeys(List<Column> columns) {
        TableSchema built = exit.schema();
        TableSchema now = Keys.renamed(actual, outputNames);
        boolean rowsRepeat = table.emitsSeveralRows();
        return new TableSchema(
                built.tablePath(),
                columns,
                !differs(TableSchema::primaryKey) ? built.primaryKey() : rowsRepeat ? List.of() : now.primaryKey(),
                !differs(TableSchema::constraintKeys)
                        ? built.constraintKeys()
                        : now.constraintKeys().stream()
                                .filter(key -> !rowsRepeat || key.kind() != ConstraintKey.Kind.UNIQUE_KEY)
                                .toList(),
                differs(TableSchema::partitionKeys) ? now.partitionKeys() : built.partitionKeys(),
                built.comment());
    }

    /** Many sources cannot tell keys, so having none says nothing. */
    private boolean differs(Function<TableSchema, List<?>> keys) {
        return !keys.apply(actual).isEmpty() && !keys.apply(actual).equals(keys.apply(table.schema()));
    }
}
