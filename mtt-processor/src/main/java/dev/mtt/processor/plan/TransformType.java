package dev.mtt.processor.plan;

import dev.mtt.processor.UserCode;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.diagnostic.Problems;
import java.util.List;

/**
 * One transform plugin, found through {@link java.util.ServiceLoader}. It knows a single rule on a single table: the
 * planner does the wiring, the multi-table options, unknown options and {@code row_error_handle_way}.
 */
public interface TransformType {
    /** The plugin's name. Jobs may write it in any case. */
    String name();

    /** The keys of one rule, old names included. */
    List<String> options();

    /**
     * Reads the top level of a block, or one entry of its {@code table_transform}.
     *
     * @throws dev.mtt.processor.diagnostic.JobException if an option is wrong
     */
    Rule parse(Options options, Scope scope);

    /** Whether entries take {@code row_error_handle_way} from the top level when they do not set it. */
    default boolean entriesInheritErrorPolicy() {
        return false;
    }

    /** Whether a block that has only {@code table_transform} still applies the defaults to other tables. */
    default boolean actsWithoutOptions() {
        return false;
    }

    default Reach reach() {
        return Reach.COLUMNS;
    }

    /** What a rule can change. After a broken one, later blocks are checked against all else. */
    enum Reach {
        VALUES,
        COLUMNS,
        PATHS
    }

    /** What a rule may need besides its options. */
    record Scope(UserCode userCode, Problems problems) {}
}
