package dev.mtt.processor.plan;

import dev.mtt.processor.config.JobConfig;
import dev.mtt.runtime.TableSchema;
import java.util.List;

/**
 * A job without errors, table by table.
 *
 * @param blocks the transforms that lead to the output, in the order of the data; a {@code Move}'s stage counts these
 * @param ways for each source that feeds the output, each sequence of those blocks that leads there
 */
public record JobPlan(
        JobConfig config,
        List<BlockRules> blocks,
        List<List<List<Integer>>> ways,
        List<TablePlan> tables,
        List<TableSchema> outputs) {}
