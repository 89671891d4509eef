package dev.mtt.processor.plan;

import dev.mtt.processor.config.Block;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.ir.Step;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.routing.Move;
import dev.mtt.runtime.routing.NameRule;
import dev.mtt.runtime.support.JobModel;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the job does with one source table, before it is optimized.
 *
 * @param source the source that gives the table
 * @param position where the table is declared
 * @param paths the table's names on its way, by hop
 * @param moves the rules that it gets, block by block
 * @param passingNames names that columns have only on the way
 */
public record TablePlan(
        Block source,
        Position position,
        TableSchema schema,
        List<TablePath> paths,
        List<Move> moves,
        List<Step> steps,
        List<Output> outputs,
        List<String> passingNames,
        JobModel.Unreadable unreadable) {
    /**
     * One way in which rows come out.
     *
     * @param emit its step, among {@link #steps}
     * @param newColumnNames the renames that a new column would have had, or null if it would not get here
     */
    public record Output(
            TableSchema schema,
            Step.Emit emit,
            @Nullable List<NameRule> newColumnNames,
            boolean isErrorRows,
            List<Passage> passages) {}

    /** The plan of a table, from the flows in which it reaches the output, lane by lane. */
    static TablePlan of(Block source, Position position, Route route, List<List<Flow>> lanes) {
        StepTree tree = new StepTree();
        List<Output> outputs = new ArrayList<>();
        Set<String> passingNames = new LinkedHashSet<>(route.columnNames());
        route.source().columnNames().forEach(passingNames::remove);
        for (int lane = 0; lane < lanes.size(); lane++) {
            for (Flow flow : lanes.get(lane)) {
                Step.Emit emit = new Step.Emit(flow.hop(), flow.kind(), flow.values(), lane);
                tree.add(flow.trail().then(emit));
                Chain<NameRule> renames = flow.newColumnNames();
                outputs.add(new Output(
                        flow.schema(),
                        emit,
                        renames == null ? null : renames.toList(),
                        flow.isErrorRows(),
                        flow.passages().toList()));
            }
        }
        route.deadEnds().forEach(tree::add);
        if (outputs.size() == 1) {
            outputs.get(0).schema().columnNames().forEach(passingNames::remove);
        }
        return new TablePlan(
                source,
                position,
                route.source(),
                List.copyOf(route.hops()),
                List.copyOf(route.moves()),
                tree.steps(),
                outputs,
                List.copyOf(passingNames),
                unreadable(route, lanes));
    }

    /** An unreadable record cannot run the steps that an error table's rows get, so it is routed only if they get none. */
    private static JobModel.Unreadable unreadable(Route route, List<List<Flow>> lanes) {
        JobModel.Unreadable fail = new JobModel.Unreadable(JobModel.Action.FAIL, 0);
        return route.rejection()
                .map(rejection -> {
                    Flow start = rejection.errorRows();
                    if (start == null) {
                        return new JobModel.Unreadable(JobModel.Action.SKIP, 0);
                    }
                    return lanes.stream()
                            .flatMap(List::stream)
                            .filter(flow -> flow.trail() == start.trail()
                                    && flow.values().equals(start.values()))
                            .findFirst()
                            .map(flow -> new JobModel.Unreadable(
                                    rejection.seesInput() ? JobModel.Action.ROUTE : JobModel.Action.ROUTE_WITHOUT_TEXT,
                                    flow.hop()))
                            .orElse(fail);
                })
                .orElse(fail);
    }
}
