package dev.mtt.processor.report;

import dev.mtt.processor.analysis.Lineage;
import dev.mtt.processor.analysis.Origin;
import dev.mtt.processor.config.Option;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.plan.BlockRules;
import dev.mtt.processor.plan.JobPlan;
import dev.mtt.processor.plan.Passage;
import dev.mtt.processor.plan.TablePlan;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.routing.Move;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What happens to one table, without its names, so that the stories of equal shards are equal. */
public record TableStory(
        List<Input> columns, List<String> key, List<Match> matches, List<Integer> rowsDependOn, List<Result> results) {
    /** A column as it comes in. */
    public record Input(String name, String type) {}

    /**
     * Which rule of a block the table got.
     *
     * @param why {@code entry}, {@code regex}, {@code default} for a top-level rule without a regex, or {@code none}
     * @param lines where the entries or the regex stand
     */
    public record Match(int block, String why, List<Integer> lines) {}

    /** One table that the rows come out in. */
    public record Result(boolean isErrorTable, List<String> key, List<Output> columns) {}

    /**
     * A column as it goes out.
     *
     * @param from the input columns that it is derived from
     * @param how {@code kept}, {@code computed}, or {@code concealed} if only through a hash or an encryption
     * @param via the rules on its way
     */
    public record Output(String name, String type, List<Integer> from, String how, List<String> via) {}

    /** Ways are traced from this many inputs of a column at most, which keeps a wide error table's story linear. */
    private static final int TRACED_INPUTS = 8;

    static TableStory of(TablePlan table, JobPlan plan) {
        Lineage lineage = new Lineage(table);
        return new TableStory(
                table.schema().columns().stream()
                        .map(column -> new Input(column.name(), column.type().toString()))
                        .toList(),
                table.schema().primaryKey(),
                matches(table, plan),
                lineage.ofRows().inputs().stream().boxed().toList(),
                table.outputs().stream()
                        .map(output -> new Result(
                                output.isErrorRows(),
                                output.schema().primaryKey(),
                                IntStream.range(0, output.schema().columns().size())
                                        .mapToObj(column -> output(lineage, output, column))
                                        .toList()))
                        .toList());
    }

    private static List<Match> matches(TablePlan table, JobPlan plan) {
        List<Match> matches = new ArrayList<>();
        for (Move move : table.moves()) {
            if (move instanceof Move.Match match) {
                BlockRules block = plan.blocks().get(match.stage());
                Optional<Option> regex = block.block().options().find("table_match_regex");
                List<Integer> lines = match.rules().stream()
                        .map(rule -> block.rules().get(rule).position().line())
                        .toList();
                if (match.rules().equals(List.of(0))) {
                    matches.add(regex.map(option -> new Match(
                                    match.stage(),
                                    "regex",
                                    List.of(option.position().line())))
                            .orElse(new Match(match.stage(), "default", lines)));
                } else {
                    matches.add(new Match(match.stage(), lines.isEmpty() ? "none" : "entry", lines));
                }
            }
        }
        return matches;
    }

    private static Output output(Lineage lineage, TablePlan.Output output, int index) {
        Column column = output.schema().columns().get(index);
        Expr value = output.emit().values().get(index);
        Origin origin = lineage.of(value);
        List<Integer> from = origin.inputs().stream().boxed().toList();
        String how = value instanceof Expr.Input
                ? "kept"
                : !from.isEmpty() && origin.exposed().isEmpty() ? "concealed" : "computed";
        List<String> via = (from.isEmpty() ? List.of(-1) : from)
                .stream()
                        .limit(TRACED_INPUTS)
                        .flatMap(input -> lineage.way(output, index, input).stream())
                        .map(Lineage.Stop::passage)
                        .sorted(Comparator.comparingInt(
                                passage -> passage.position().line()))
                        .map(Passage::rule)
                        .distinct()
                        .toList();
        return new Output(column.name(), column.type().toString(), from, how, via);
    }
}
