package dev.mtt.runtime.support;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.routing.PathRule;
import dev.mtt.runtime.routing.Stage;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a table that the build did not know.
 *
 * @param copies how many ways lead it to the output untouched; 0 if it is dropped
 * @param touchedBy a block with a rule that it would need, if any
 */
record UndeclaredTable(int copies, @Nullable Stage touchedBy) {
    static UndeclaredTable of(JobModel job, TablePath path) {
        int copies = 0;
        // Nothing tells which source the table comes from, so it must be safe from each.
        for (List<List<Integer>> waysOfSource : job.ways()) {
            int untouched = 0;
            for (List<Integer> way : waysOfSource) {
                UndeclaredTable fate = along(way.stream().map(job.stages()::get).toList(), path);
                if (fate.touchedBy != null) {
                    return fate;
                }
                untouched += fate.copies;
            }
            copies = Math.max(copies, untouched);
        }
        return new UndeclaredTable(copies, null);
    }

    private static UndeclaredTable along(List<Stage> way, TablePath start) {
        TablePath path = start;
        Stage touchedBy = null;
        for (Stage stage : way) {
            for (int rule : stage.select(path.toString())) {
                PathRule pathRule = stage.pathRules().get(rule);
                TablePath next = pathRule == null ? path : pathRule.apply(path);
                if (next == null) {
                    return new UndeclaredTable(0, null);
                }
                if (touchedBy == null && (pathRule == null || !next.equals(path))) {
                    touchedBy = stage;
                }
                path = next;
            }
        }
        return new UndeclaredTable(1, touchedBy);
    }

    void pass(Row row, Consumer<Row> out) {
        for (int i = 0; i < copies; i++) {
            out.accept(row);
        }
    }

    /** Why rows cannot pass without a schema, if they cannot. */
    Optional<String> obstacle(JobModel job) {
        if (touchedBy != null) {
            return Optional.of(
                    touchedBy.plugin() + " at " + job.jobFile() + ":" + touchedBy.line() + " has a rule for it");
        }
        return copies > 0 && !job.sensitive().isEmpty()
                ? Optional.of("it may have sensitive columns")
                : Optional.empty();
    }
}
