package dev.mtt.processor.write;

import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Step;
import dev.mtt.processor.plan.TablePlan;
import dev.mtt.runtime.RowKind;
import java.util.List;
import java.util.Optional;

/** Follows the two rows of an update through a plan, as far as their kinds alone decide their way. */
final class UpdateHalves {
    private UpdateHalves() {}

    /** Whether both can come out with a kind that the job has set, and so no longer as one update. */
    static boolean comeApart(TablePlan table) {
        List<Step> kindSetting = table.outputs().stream()
                .filter(output -> !output.isErrorRows() && output.emit().kind() != Expr.Ambient.KIND)
                .<Step>map(TablePlan.Output::emit)
                .toList();
        return mayReach(kindSetting, table.steps(), RowKind.UPDATE_BEFORE)
                && mayReach(kindSetting, table.steps(), RowKind.UPDATE_AFTER);
    }

    private static boolean mayReach(List<Step> targets, List<Step> steps, RowKind kind) {
        return steps.stream()
                .takeWhile(step -> !(step instanceof Step.Filter filter)
                        || outcome(filter.condition(), kind).orElse(true))
                .anyMatch(step -> targets.contains(step)
                        || step.branches().stream().anyMatch(branch -> mayReach(targets, branch, kind)));
    }

    /** Empty unless the condition is one of FilterRowKind's, on the kind that the row came with. */
    private static Optional<Boolean> outcome(Expr condition, RowKind kind) {
        if (condition instanceof Expr.Logical any && !any.isAnd()) {
            return any.operands().stream()
                    .map(operand -> outcome(operand, kind))
                    .reduce(Optional.of(false), (left, right) -> left.flatMap(l -> right.map(r -> l || r)));
        }
        if (!(condition instanceof Expr.Call call) || call.arguments().isEmpty()) {
            return Optional.empty();
        }
        Expr first = call.arguments().get(0);
        return switch (call.method().name()) {
            case "not" -> outcome(first, kind).map(holds -> !holds);
            case "isKind" ->
                first == Expr.Ambient.KIND && call.arguments().get(1) instanceof Expr.Literal wanted
                        ? Optional.of(wanted.value() == kind)
                        : Optional.empty();
            default -> Optional.empty();
        };
    }
}
