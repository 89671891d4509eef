package dev.mtt.processor.write;

import dev.mtt.processor.JobRequest;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.Step;
import dev.mtt.processor.plan.BlockRules;
import dev.mtt.processor.plan.JobPlan;
import dev.mtt.processor.plan.TablePlan;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.routing.ColumnPatterns;
import dev.mtt.runtime.support.Fingerprint;
import dev.mtt.runtime.support.JobModel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Boils a plan down to what its dispatcher must know. */
final class Models {
    private Models() {}

    static JobModel of(JobRequest request, List<Fingerprint> files, JobPlan plan, List<Integer> classOfTable) {
        Map<String, TableSchema> outputs =
                plan.outputs().stream().collect(Collectors.toMap(TableSchema::path, table -> table));
        return new JobModel(
                request.jobFile(),
                files,
                request.newColumns(),
                new ColumnPatterns(request.sensitive()),
                new ColumnPatterns(request.released()),
                plan.blocks().stream().map(BlockRules::stage).toList(),
                plan.ways(),
                IntStream.range(0, plan.tables().size())
                        .mapToObj(i -> table(plan.tables().get(i), classOfTable.get(i), outputs, request))
                        .toList(),
                plan.outputs());
    }

    private static JobModel.Table table(
            TablePlan table, int classNumber, Map<String, TableSchema> outputs, JobRequest request) {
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
                        // A sink may create a merged table from whichever shard it meets first.
                        output.schema()
                                .withColumns(Objects.requireNonNull(
                                                outputs.get(output.schema().path()))
                                        .columns()),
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
                UpdateHalves.comeApart(table),
                mayRoute ? table.unreadable() : new JobModel.Unreadable(JobModel.Action.FAIL, 0));
    }

    private static int origin(Expr expr) {
        return Exprs.unchecked(expr) instanceof Expr.Moved moved ? moved.index() : -1;
    }
}
