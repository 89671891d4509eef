package dev.mtt.connect;

import dev.mtt.runtime.BoundTransform;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.SchemaDriftException;
import dev.mtt.runtime.TableSchema;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compiled columns that a table's records lack. After a rebuild for a new column, the connector may send rows from
 * before the ALTER once more. Those must get through, while a column that has really been dropped must stop the task.
 */
final class MissingColumns {
    private final TableSchema model;
    private final List<Column> columns;
    private final boolean hasUnknownColumns;
    private @Nullable Column onlyInOldRows;

    MissingColumns(TableSchema model, Set<String> actual) {
        this.model = model;
        columns = model.columns().stream()
                .filter(column -> !actual.contains(column.name()))
                .toList();
        hasUnknownColumns = model.columns().size() - columns.size() < actual.size();
    }

    /** The job is bound as if they were there, and always null. */
    List<Column> columns() {
        return columns;
    }

    /**
     * A column that the job only copies can be left out of an old row with no harm, unless it may just have been
     * renamed. One that it reads needs the user's word that null is right.
     */
    void judge(BoundTransform transform, List<String> addedColumns) {
        Set<String> read = transform.readColumns();
        Set<String> copied = transform.outputSchemas().stream()
                .flatMap(output -> transform.copiedColumns(output.path()).values().stream())
                .collect(Collectors.toSet());
        for (Column column : columns) {
            if (addedColumns.contains(name(column))) {
                continue;
            }
            if (read.contains(column.name()) || (hasUnknownColumns && copied.contains(column.name()))) {
                throw lost(column);
            }
            if (copied.contains(column.name())) {
                onlyInOldRows = column;
            }
        }
    }

    boolean excusesOnlyOldRows() {
        return onlyInOldRows != null;
    }

    SchemaDriftException lost() {
        return lost(Objects.requireNonNull(onlyInOldRows));
    }

    private SchemaDriftException lost(Column column) {
        return new SchemaDriftException(
                "Table " + model.path() + " has lost column \"" + column.name() + "\" (" + column.type()
                        + "), which the job uses. Rebuild the job with the table's current schema. If instead this row is from before the column was added, put "
                        + name(column) + " in " + Settings.ADDED_COLUMNS + ", and the job will see null.");
    }

    private String name(Column column) {
        return model.path() + "." + column.name();
    }
}
