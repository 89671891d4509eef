package dev.mtt.runtime;

import java.util.List;
import java.util.Set;

/** A compiled job: sends each row to the transform of its table. Thread-safe, and never changes an input row. */
public interface Dispatcher extends Transform {
    /** The tables that the job was compiled for. */
    List<TableSchema> inputSchemas();

    /** The tables that rows come out in. */
    List<TableSchema> outputSchemas();

    /**
     * Gives the transform for rows that have the layout of {@code actual}. The dispatcher itself is not changed.
     *
     * @throws SchemaDriftException if the compiled job cannot serve that table
     */
    BoundTransform bind(TableSchema actual);

    /** How many bad rows have been dropped under {@code row_error_handle_way = SKIP}. */
    long skippedRows();

    /** The paths of the tables that bad rows are routed to, those of shards that were bound since the start included. */
    Set<String> errorTables();

    /** Whether one input row can give more than one output row, through an explode or a union. */
    boolean emitsSeveralRows();

    /** Whether both rows of an update can come out as changes of their own, as RowKindExtractor makes them. */
    boolean splitsUpdates();
}
