package dev.mtt.processor.write;

import dev.mtt.processor.JobRequest;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.Step;
import dev.mtt.processor.plan.BlockRules;
import dev.mtt.processor.plan.JobPlan;
import dev.mtt.processor.plan.TablePlan;
import dev.mtt.runtime.routing.ColumnPatterns;
import dev.mtt.runtime.support.Fingerprint;
import dev.mtt.runtime.support.JobModel;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Boils a plan down to what its dispatcher must know. */
final class Models {
    private Models() {}

    static JobModel of(JobRequest request, List<Fingerprint> files, JobPlan plan, List<Integer> classOfTable) {
        return new JobModel(
                request.jobFile(),
                files,
                request.newColumns(),
                new ColumnPatterns(request.sensitive()),
                new ColumnPatterns(request.released()),
                plan.blocks().stream().map(BlockRules::stage).toList(),
                plan.ways(),
                IntStream.range(0, plan.tables().size())
                        .mapToObj(i -> table(plan.tables().get(i), classOfTable.get(i), request))
                        .toList(),
                plan.outputs());
    }

    private static JobModel.Table table(TablePlan table, int classNumber, JobRequest request) {
        Set<Integer> computedWith = new TreeSet<>();
        Step.walk(table.steps(), step -> {
            if (!(step instanceof Step.Emit)) {
                step.expressions().forEach(expr -> Exprs.walk(expr, part -> computedWith.add(origin(part))));
            }
        });
        computedWith.remove(-1);
        List<JobModel.Exit> exits = table.outputs().stream()
                .map(output -> new JobModel.Exit(
                        output.emit().hop(),
                        output.schema(),
                        output.emit().values().stream().map(Models::origin).toList(),
                        output.newColumnNames(),
                        output.isErrorRows()))
                .toList();
        boolean several = Step.contains(table.steps(), step -> step instanceof Step.Explode)
                || table.outputs().stream().anyMatch(output -> output.emit().lane() > 0);
        // Nothing proves that a record which could not be read holds no sensitive value.
        boolean mayRoute = request.sensitive().isEmpty() || table.unreadable().action() == JobModel.Action.SKIP;
        return new JobModel.Table(
                table.schema(),
                classNumber,
                table.paths(),
                table.moves(),
                exits,
                List.copyOf(computedWith),
                table.passingNames(),
                several,
                mayRoute ? table.unreadable() : new JobModel.Unreadable(JobModel.Action.FAIL, 0));
    }

    private static int origin(Expr expr) {
        return Exprs.unchecked(expr) instanceof Expr.Moved moved ? moved.index() : -1;
    }
}
