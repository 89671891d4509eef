package dev.mtt.processor.schema;

import dev.mtt.processor.Resources;
import dev.mtt.processor.config.Block;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.runtime.TableSchema;
import java.util.List;

/** The tables that each source of a job emits. */
public final class SourceTables {
    private final Problems problems;

    public SourceTables(Resources resources, List<String> schemas, Problems problems) {
        this.problems = problems;
    }

    public List<Located<TableSchema>> of(Block source) {
        return SchemaBlocks.read(source, problems);
    }
}
