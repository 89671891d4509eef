package dev.mtt.processor.plan;

import dev.mtt.processor.ir.Expr;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;

/** A column at some point of a job, and the value that it has there. */
public record Field(Column column, Expr value) {
    public String name() {
        return column.name();
    }

    public DataType type() {
        return column.type();
    }

    public Field named(String name) {
        return new Field(column.withName(name), value);
    }
}
