package dev.mtt.runtime;

import java.util.List;

/** A job's transform for one table, in the layout that was given to {@link Dispatcher#bind}. */
public interface BoundTransform extends Transform {
    /** The tables that this one's rows can come out in. Empty if the job drops the table. */
    List<TableSchema> outputSchemas();
}
