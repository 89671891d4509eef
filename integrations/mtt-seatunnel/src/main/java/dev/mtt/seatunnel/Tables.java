package dev.mtt.seatunnel;

import dev.mtt.runtime.TablePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.catalog.PrimaryKey;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;

import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.catalog.ConstraintKey;
import org.apache.seatunnel.api.table.catalog.ConstraintKey.ColumnSortType;
import org.apache.seatunnel.api.table.catalog.ConstraintKey.ConstraintKeyColumn;
import org.apache.seatunnel.api.table.catalog.TableSchema;

/** Tables in both directions. Where a name is shared, the plain one is SeaTunnel's. */
final class Tables {
    private Tables() {}

    static String path(CatalogTable table) {
        return table.getTablePath().toString();
    }

    static List<String> columnNames(CatalogTable table) {
        return List.copyOf(columnsByName(table).keySet());
    }

    /** The columns that rows have a value for, in order. */
    static Map<String, Column> columnsByName(CatalogTable table) {
        Map<String, Column> columns = new LinkedHashMap<>();
        table.getTableSchema().getColumns().stream()
                .filter(Column::isPhysical)
                .forEach(column -> columns.put(column.getName(), column));
        return columns;
    }

    static CatalogTable withSchema(CatalogTable table, TableSchema schema) {
        return CatalogTable.of(
                table.getTableId(),
                schema,
                table.getOptions(),
                table.getPartitionKeys(),
                table.getComment(),
                table.getCatalogName());
    }

    static dev.mtt.runtime.TableSchema toMtt(CatalogTable table) {
        TableIdentifier id = table.getTableId();
        TableSchema schema = table.getTableSchema();
        return new dev.mtt.runtime.TableSchema(
                new TablePath(id.getDatabaseName(), id.getSchemaName(), id.getTableName()),
                schema.getColumns().stream().filter(Column::isPhysical).map(Tables::toMtt).toList(),
                schema.getPrimaryKey() == null ? List.of() : schema.getPrimaryKey().getColumnNames(),
                constraintKeys(schema).stream().map(Tables::toMtt).toList(),
                table.getPartitionKeys(),
                table.getComment());
    }

    /**
     * An output of {@code input}, from which it takes all that MTT's schemas have no place for.
     *
     * @param copied for each column that holds an input column's value, the name of that column
     */
    static CatalogTable toSeaTunnel(dev.mtt.runtime.TableSchema output, CatalogTable input, Map<String, String> copied) {
        Map<String, Column> upstream = columnsByName(input);
        List<Column> columns = new ArrayList<>();
        for (dev.mtt.runtime.Column column : output.columns()) {
            Column origin = upstream.get(copied.get(column.name()));
            boolean isSame = origin != null && Types.toMtt(origin.getDataType()).equals(column.type());
            columns.add(origin != null && isSame ? origin.rename(column.name()) : toSeaTunnel(column));
        }
        TablePath path = output.tablePath();
        return CatalogTable.of(
                TableIdentifier.of(input.getTableId().getCatalogName(), path.database(), path.schema(), path.table()),
                new TableSchema(
                        columns,
                        primaryKey(output.primaryKey(), input.getTableSchema().getPrimaryKey()),
                        constraintKeys(output.constraintKeys(), input.getTableSchema())),
                input.getOptions(),
                output.partitionKeys(),
                output.comment(),
                input.getCatalogName());
    }

    static List<ConstraintKey> constraintKeys(TableSchema schema) {
        return Objects.requireNonNullElse(schema.getConstraintKeys(), List.of());
    }

    private static dev.mtt.runtime.Column toMtt(Column column) {
        return dev.mtt.runtime.Column.of(column.getName(), Types.toMtt(column.getDataType()))
                .withNullable(column.isNullable())
                .withLength(Math.max(0, Objects.requireNonNullElse(column.getColumnLength(), 0L)))
                .withScale(column.getScale())
                .withDefaultValue(Objects.toString(column.getDefaultValue(), null))
                .withComment(column.getComment())
                .withSourceType(column.getSourceType());
    }

    private static Column toSeaTunnel(dev.mtt.runtime.Column column) {
        return PhysicalColumn.of(
                column.name(),
                Types.toSeaTunnel(column.type()),
                Long.valueOf(column.length()),
                column.scale(),
                column.nullable(),
                column.defaultValue(),
                column.comment(),
                column.sourceType(),
                new HashMap<>());
    }

    private static @Nullable PrimaryKey primaryKey(List<String> columns, @Nullable PrimaryKey upstream) {
        if (columns.isEmpty()) {
            return null;
        }
        return upstream == null
                ? PrimaryKey.of("pk_" + String.join("_", columns), new ArrayList<>(columns))
                : PrimaryKey.of(upstream.getPrimaryKey(), new ArrayList<>(columns), upstream.getEnableAutoId());
    }

    private static dev.mtt.runtime.ConstraintKey toMtt(ConstraintKey key) {
        return new dev.mtt.runtime.ConstraintKey(
                Objects.requireNonNullElse(key.getConstraintName(), ""),
                dev.mtt.runtime.ConstraintKey.Kind.valueOf(key.getConstraintType().name()),
                key.getColumnNames().stream()
                        .map(part -> new dev.mtt.runtime.ConstraintKey.Part(
                                part.getColumnName(), part.getSortType() == ColumnSortType.DESC))
                        .toList());
    }

    /** A key that the job left alone is the upstream one, which may also describe a vector index. */
    private static List<ConstraintKey> constraintKeys(List<dev.mtt.runtime.ConstraintKey> keys, TableSchema upstream) {
        Map<dev.mtt.runtime.ConstraintKey, ConstraintKey> unchanged = new HashMap<>();
        constraintKeys(upstream).forEach(key -> unchanged.put(toMtt(key), key));
        return keys.stream()
                .map(key -> unchanged.getOrDefault(key, toSeaTunnel(key)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static ConstraintKey toSeaTunnel(dev.mtt.runtime.ConstraintKey key) {
        return ConstraintKey.of(
                ConstraintKey.ConstraintType.valueOf(key.kind().name()),
                key.name(),
                key.parts().stream()
                        .map(part -> ConstraintKeyColumn.of(
                                part.column(), part.descending() ? ColumnSortType.DESC : ColumnSortType.ASC))
                        .collect(Collectors.toCollection(ArrayList::new)));
    }
}
