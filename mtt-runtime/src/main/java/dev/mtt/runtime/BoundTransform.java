package dev.mtt.runtime;

import java.util.function.Consumer;

import java.util.List;

/** A job's transform for one table, in the layout that was given to {@link Dispatcher#bind}. */
public interface BoundTransform extends Transform {
    /** The tables that this one's rows can come out in. Empty if the job drops the table. */
    List<TableSchema> outputSchemas();

    /**
     * Deals with a record that could not be read into a row, as the first {@code row_error_handle_way} on this table's
     * way says: throws the failure, counts it as skipped, or emits a row of the error table.
     */
    void reject(String recordText, TransformException failure, Consumer<Row> out);
}
