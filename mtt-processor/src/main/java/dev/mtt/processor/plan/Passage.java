package dev.mtt.processor.plan;

import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.ir.Expr;
import dev.mtt.runtime.TableSchema;
import java.util.List;

/** A table as one rule leaves it, with the value of each column. */
public record Passage(String plugin, Position position, TableSchema schema, List<Expr> values) {
    /** The rule, as {@code Filter (line 9)}. */
    public String rule() {
        return plugin + " (line " + position.line() + ")";
    }
}
