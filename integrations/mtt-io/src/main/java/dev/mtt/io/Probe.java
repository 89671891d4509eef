package dev.mtt.io;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.Transform;
import dev.mtt.runtime.TransformException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds out what the job does with a table's changes, by trying rows that are never written. */
record Probe(TableSchema table, Transform transform) {
    /** Whether the job drops deletes or makes inserts of them, which a row of nulls shows. */
    boolean keepsHistory(String output) {
        List<RowKind> ofDelete = kindsOfBlank(RowKind.DELETE, output);
        return ofDelete.isEmpty()
                ? !kindsOfBlank(RowKind.INSERT, output).isEmpty()
                : !ofDelete.contains(RowKind.DELETE);
    }

    /** Tells a rule on values from one on kinds. */
    boolean dropsInsert(@Nullable Object[] values) {
        return results(RowKind.INSERT, values).isEmpty();
    }

    private List<RowKind> kindsOfBlank(RowKind kind, String output) {
        return results(kind, new Object[table.columns().size()]).stream()
                .filter(row -> row.table().equals(output))
                .map(Row::kind)
                .toList();
    }

    private List<Row> results(RowKind kind, @Nullable Object[] values) {
        List<Row> rows = new ArrayList<>();
        try {
            transform.apply(Row.of(table.path(), kind, values), rows::add);
        } catch (TransformException e) {
            return List.of();
        }
        return rows;
    }
}
