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
 * @param twin a declared table that the job changes or drops, and whose name differs only in letter case
 */
record UndeclaredTable(
        int copies, @Nullable Stage touchedBy, @Nullable String twin) {
    private UndeclaredTable(int copies, @Nullable Stage touchedBy) {
        this(copies, touchedBy, null);
    }

    static UndeclaredTable of(JobModel job, TablePath path) {
        UndeclaredTable fate = byRules(job, path);
        if (fate.copies == 0 || fate.touchedBy != null) {
            return fate;
        }
        // A server may fold the names that the DDL spells with capitals, and its rows would then miss their rules.
        String name = path.toString();
        return job.tables().stream()
                .map(JobModel.Table::schema)
                .filter(table -> table.path().equalsIgnoreCase(name)
                        && !byRules(job, table.tablePath()).equals(fate))
                .findFirst()
                .map(table -> new UndeclaredTable(fate.copies, null, table.path()))
                .orElse(fate);
    }

    /** Whether its rows come out as they are, or not at all. */
    boolean needsNoRule() {
        return touchedBy == null && twin == null;
    }

    private static UndeclaredTable byRules(JobModel job, TablePath path) {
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
        if (twin != null) {
            return Optional.of("it would miss the rules for " + twin + ", whose name differs only in letter case");
        }
        return copies > 0 && !job.sensitive().isEmpty()
                ? Optional.of("it may have sensitive columns")
                : Optional.empty();
    }
}
