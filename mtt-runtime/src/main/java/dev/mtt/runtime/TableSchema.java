package dev.mtt.runtime;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's name, columns and keys.
 *
 * @param primaryKey the key's column names, or an empty list
 */
public record TableSchema(
        TablePath tablePath,
        List<Column> columns,
        List<String> primaryKey,
        List<ConstraintKey> constraintKeys,
        List<String> partitionKeys,
        @Nullable String comment)
        implements Serializable {

    public TableSchema {
        columns = List.copyOf(columns);
        primaryKey = List.copyOf(primaryKey);
        constraintKeys = List.copyOf(constraintKeys);
        partitionKeys = List.copyOf(partitionKeys);
    }

    public static TableSchema of(String path, List<Column> columns, List<String> primaryKey) {
        return new TableSchema(TablePath.parse(path), columns, primaryKey, List.of(), List.of(), null);
    }

    /** The name that the table's rows carry, such as {@code shop.orders}. */
    public String path() {
        return tablePath.toString();
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    /** The position of a column, or -1. */
    public int indexOf(String column) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equals(column)) {
                return i;
            }
        }
        return -1;
    }

    public TableSchema withPath(TablePath tablePath) {
        return new TableSchema(tablePath, columns, primaryKey, constraintKeys, partitionKeys, comment);
    }

    public TableSchema withColumns(List<Column> columns) {
        return new TableSchema(tablePath, columns, primaryKey, constraintKeys, partitionKeys, comment);
    }
}
