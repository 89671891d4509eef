package dev.mtt.runtime.support;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** An output table as it is for a bound table, whose lengths, defaults and key may have changed since the build. */
final class BoundSchema {
    private BoundSchema() {}

    static TableSchema of(JobModel.Table table, JobModel.Exit exit, TableSchema actual, List<Column> passed) {
        Map<String, Column> actualByName =
                actual.columns().stream().collect(Collectors.toMap(Column::name, column -> column));
        Map<String, String> outputNames = new HashMap<>();
        List<Column> columns = new ArrayList<>();
        for (Column column : exit.schema().columns()) {
            int origin = exit.origins().get(columns.size());
            Column built = origin < 0 ? null : table.schema().columns().get(origin);
            Column now = built == null ? null : actualByName.get(built.name());
            if (now != null) {
                outputNames.putIfAbsent(now.name(), column.name());
            }
            // A source that tells only names and types, such as a file, says nothing against the build.
            boolean changed = now != null
                    && !now.equals(built)
                    && now.type().equals(column.type())
                    && !now.equals(Column.of(now.name(), now.type()));
            columns.add(now != null && changed ? now.withName(column.name()).withSinkType(column.sinkType()) : column);
        }
        Set<String> known = Set.copyOf(table.schema().columnNames());
        List<String> added = actual.columnNames().stream()
                .filter(name -> !known.contains(name))
                .toList();
        for (int i = 0; i < passed.size(); i++) {
            outputNames.put(added.get(i), passed.get(i).name());
        }
        columns.addAll(passed);
        TableSchema schema = exit.schema();
        List<String> key = schema.primaryKey();
        if (!actual.primaryKey().isEmpty()
                && !actual.primaryKey().equals(table.schema().primaryKey())
                && !exit.isErrorRows()) {
            boolean survives = !table.emitsSeveralRows() && outputNames.keySet().containsAll(actual.primaryKey());
            key = survives ? actual.primaryKey().stream().map(outputNames::get).toList() : List.of();
        }
        return new TableSchema(
                schema.tablePath(), columns, key, schema.constraintKeys(), schema.partitionKeys(), schema.comment());
    }
}
