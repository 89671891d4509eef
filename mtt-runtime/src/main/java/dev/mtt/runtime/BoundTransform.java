package dev.mtt.runtime;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A job's transform for one table, in the layout that was given to {@link Dispatcher#bind}. */
public interface BoundTransform extends Transform {
    /** The tables that this one's rows can come out in. Empty if the job drops the table. */
    List<TableSchema> outputSchemas();

    /** For each column of an output table that holds an input column's value unchanged, that input column's name. */
    Map<String, String> copiedColumns(String outputTable);

    /** The input columns whose values the job looks at. It only copies or drops the others. */
    Set<String> readColumns();

    /**
     * Deals with a record that could not be read into a row, as the first {@code row_error_handle_way} on this table's
     * way says: throws the failure, counts it as skipped, or emits a row of the error table.
     */
    void reject(String recordText, TransformException failure, Consumer<Row> out);
}
