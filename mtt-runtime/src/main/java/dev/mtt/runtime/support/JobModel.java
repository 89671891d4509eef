package dev.mtt.runtime.support;

import dev.mtt.annotations.NewColumns;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.routing.ColumnPatterns;
import dev.mtt.runtime.routing.Move;
import dev.mtt.runtime.routing.NameRule;
import dev.mtt.runtime.routing.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a dispatcher knows of its job besides the code: enough to tell schemas, and to judge tables that the build did
 * not see. It holds no option of a connector and no secret.
 *
 * @param ways for each source that feeds the output, each sequence of stages that leads there
 */
public record JobModel(
        String jobFile,
        List<Fingerprint> files,
        NewColumns newColumns,
        ColumnPatterns sensitive,
        ColumnPatterns released,
        List<Stage> stages,
        List<List<List<Integer>>> ways,
        List<Table> tables,
        List<TableSchema> outputs) {
    /**
     * One source table.
     *
     * @param plan the number of its generated class
     * @param paths its names on the way, by hop
     * @param computedWith the columns that a step reads
     * @param passingNames names that columns have only on the way
     */
    public record Table(
            TableSchema schema,
            int plan,
            List<TablePath> paths,
            List<Move> moves,
            List<Exit> exits,
            List<Integer> computedWith,
            List<String> passingNames,
            boolean emitsSeveralRows,
            boolean splitsUpdates,
            Unreadable unreadable) {}

    /**
     * One way in which a table's rows come out.
     *
     * @param origins for each column, the input column whose value it holds unchanged, or -1
     * @param newColumnNames the renames that a new column would have had, or null if it would not get here
     */
    public record Exit(
            int hop,
            TableSchema schema,
            List<Integer> origins,
            @Nullable List<NameRule> newColumnNames,
            boolean isErrorRows) {}

    /**
     * What becomes of a record that could not be read.
     *
     * @param hop the error table's name, where the record is routed
     */
    public record Unreadable(Action action, int hop) {}

    /** The choices for {@link Unreadable}. */
    public enum Action {
        FAIL,
        SKIP,
        ROUTE,
        /** Earlier blocks may mask or drop what the record's text would show. */
        ROUTE_WITHOUT_TEXT
    }
}
