package dev.mtt.runtime;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row could not be transformed. Nothing was emitted for it, and the dispatcher stays usable. */
public final class TransformException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Row row;
    private final String table;
    private final @Nullable String column;

    public TransformException(String message, Row row, @Nullable String column, @Nullable Throwable cause) {
        super(message, cause);
        this.row = row;
        this.table = row.table();
        this.column = column;
    }

    /** The input row. It does not survive Java serialization. */
    public Row row() {
        return row;
    }

    /** The path of the input row's table. */
    public String table() {
        return table;
    }

    /** The column that could not be read or computed, if the fault lies with one. */
    public Optional<String> column() {
        return Optional.ofNullable(column);
    }
}
