package dev.mtt.runtime;

import java.util.function.Consumer;

/** Turns one row into zero, one or many. */
@FunctionalInterface
public interface Transform {
    /**
     * Hands the results for {@code row} to {@code out}, on the calling thread. An exception from {@code out}
     * propagates untouched.
     *
     * @throws TransformException if the row is bad; nothing was emitted for it
     */
    void apply(Row row, Consumer<Row> out);

    /**
     * Does what {@link #apply} would for each row in turn, and hands the results to {@code out} in the same order, on
     * the calling thread. A job that calls a model works on many rows at once here, so it reads ahead in {@code rows}.
     *
     * @throws TransformException at the first bad row; all rows before it were emitted, and none after it
     */
    default void applyAll(Iterable<Row> rows, Consumer<Row> out) {
        for (Row row : rows) {
            apply(row, out);
        }
    }
}
