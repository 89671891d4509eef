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
}
