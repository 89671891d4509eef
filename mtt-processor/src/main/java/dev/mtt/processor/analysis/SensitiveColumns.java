package dev.mtt.processor.analysis;

import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Site;
import dev.mtt.processor.plan.JobPlan;
import dev.mtt.processor.plan.Passage;
import dev.mtt.processor.plan.TablePlan;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.routing.ColumnPatterns;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Proves that no sensitive column leaves the job readable. */
public final class SensitiveColumns {
    private final TablePlan table;
    private final BitSet sensitive;
    private final ColumnPatterns released;
    private final Problems problems;
    private final Lineage lineage;

    private SensitiveColumns(TablePlan table, BitSet sensitive, ColumnPatterns released, Problems problems) {
        this.table = table;
        this.sensitive = sensitive;
        this.released = released;
        this.problems = problems;
        this.lineage = new Lineage(table);
    }

    public static void check(JobPlan plan, List<String> sensitive, List<String> released, Problems problems) {
        Position start = plan.config().file().at(0);
        sensitive.forEach(pattern -> requireMatch(
                "sensitive",
                pattern,
                plan.tables().stream().map(TablePlan::schema).toList(),
                "source",
                start,
                problems));
        released.forEach(pattern -> requireMatch("released", pattern, plan.outputs(), "output", start, problems));
        ColumnPatterns patterns = new ColumnPatterns(sensitive);
        for (TablePlan table : patterns.isEmpty() ? List.<TablePlan>of() : plan.tables()) {
            BitSet columns = new BitSet();
            List<String> names = table.schema().columnNames();
            IntStream.range(0, names.size())
                    .filter(i -> patterns.matches(table.schema().path(), names.get(i)))
                    .forEach(columns::set);
            if (!columns.isEmpty()) {
                new SensitiveColumns(table, columns, new ColumnPatterns(released), problems).check();
            }
        }
    }

    private static void requireMatch(
            String kind, String pattern, List<TableSchema> tables, String side, Position position, Problems problems) {
        if (tables.stream()
                .noneMatch(table -> table.columnNames().stream()
                        .anyMatch(column -> ColumnPatterns.matches(pattern, table.path(), column)))) {
            List<String> columns = tables.stream()
                    .flatMap(table -> table.columnNames().stream())
                    .distinct()
                    .toList();
            problems.error(
                    "PatternMatchesNothing",
                    position,
                    "The " + kind + " pattern " + Wording.quoted(pattern) + " matches no " + side
                            + " column. A pattern is a table's path, a dot and a column, such as \"*.email\"."
                            + Wording.didYouMean(pattern.substring(pattern.lastIndexOf('.') + 1), columns));
        }
    }

    private void check() {
        for (Lineage.Disclosure disclosure : lineage.disclosures()) {
            leaked(disclosure.sent())
                    .forEach(input -> problems.error(
                            "SensitiveColumn",
                            positionOf(disclosure.site()),
                            "The sensitive column " + source(input) + " is sent to a model provider by "
                                    + disclosure.site().plugin()
                                    + ". Hash or drop it first, or leave it out of the columns that are sent."));
        }
        for (TablePlan.Output output : table.outputs()) {
            for (int column = 0; column < output.emit().values().size(); column++) {
                check(output, column);
            }
        }
    }

    private void check(TablePlan.Output output, int column) {
        Expr value = output.emit().values().get(column);
        String name = output.schema().columns().get(column).name();
        boolean isReleased = released.matches(output.schema().path(), name);
        // A release is for what is left after masking, so it cannot hide a table that the masking rule missed.
        boolean isUntouched = value instanceof Expr.Input;
        if (isReleased && !isUntouched) {
            return;
        }
        leaked(lineage.of(value)).forEach(input -> {
            List<Lineage.Stop> way = lineage.way(output, column, input);
            String path = way.stream()
                    .map(stop -> " -> " + stop.passage().rule() + " as " + stop.column())
                    .collect(Collectors.joining());
            String target = output.schema().path() + "." + name;
            problems.error(
                    "SensitiveColumn",
                    way.isEmpty()
                            ? table.position()
                            : way.get(way.size() - 1).passage().position(),
                    "The sensitive column " + source(input) + " reaches the output" + (isUntouched ? " unchanged" : "")
                            + " as " + target
                            + (way.isEmpty()
                                    ? ": no rule masks it"
                                    : ": " + table.schema().columns().get(input).name() + path)
                            + ". "
                            + (isUntouched
                                    ? "Drop, hash or encrypt it."
                                            + (isReleased
                                                    ? " A release covers only a column that the job has changed."
                                                    : "")
                                    : "Hash or encrypt it, or, if it is masked enough, name " + Wording.quoted(target)
                                            + " as released."));
        });
    }

    private IntStream leaked(Origin origin) {
        return origin.exposed().stream().filter(sensitive::get);
    }

    private String source(int input) {
        return table.schema().path() + "." + table.schema().columns().get(input).name();
    }

    private Position positionOf(Site site) {
        return table.outputs().stream()
                .flatMap(output -> output.passages().stream())
                .filter(passage -> passage.plugin().equals(site.plugin())
                        && passage.position().line() <= site.line())
                .map(Passage::position)
                .max(Comparator.comparingInt(Position::line))
                .orElse(table.position());
    }
}
