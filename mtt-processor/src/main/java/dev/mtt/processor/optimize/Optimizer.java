package dev.mtt.processor.optimize;

import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Optimizes the plans of one job, which share what is known of their constants. */
public final class Optimizer {
    private final Hoisting hoisting = new Hoisting();

    public List<Step> optimize(List<Step> steps) {
        return DeadCode.remove(simplify(steps, new HashMap<>()));
    }

    /** The {@code known} locals have values that need no step. */
    private List<Step> simplify(List<Step> steps, Map<Expr, Expr> known) {
        UnaryOperator<Expr> simplify = expr -> Exprs.rewrite(
                expr, part -> part instanceof Expr.Local ? known.getOrDefault(part, part) : hoisting.apply(part));
        List<Step> result = new ArrayList<>();
        for (Step step : steps) {
            if (step instanceof Step.Let let) {
                Expr value = simplify.apply(let.value());
                if (value instanceof Expr.Literal || value instanceof Expr.Prepared) {
                    known.put(let.local(), value);
                } else {
                    result.add(new Step.Let(let.local(), value, let.site()));
                }
            } else if (step instanceof Step.Filter filter) {
                Expr condition = simplify.apply(filter.condition());
                if (!(condition instanceof Expr.Literal literal)) {
                    result.add(new Step.Filter(condition, filter.site()));
                } else if (!Objects.equals(literal.value(), true)) {
                    break;
                }
            } else if (step instanceof Step.Explode explode) {
                result.add(new Step.Explode(
                        explode.element(),
                        explode.index(),
                        simplify.apply(explode.array()),
                        explode.outer(),
                        explode.site()));
            } else if (step instanceof Step.Attempt attempt) {
                result.add(new Step.Attempt(attempt.failure(), simplify(attempt.handler(), known)));
            } else if (step instanceof Step.Emit emit) {
                // Moved values have no name or type, so tables that differ only in those share a class.
                List<Expr> values = emit.values().stream()
                        .map(simplify)
                        .map(Exprs::unchecked)
                        .toList();
                result.add(new Step.Emit(emit.hop(), simplify.apply(emit.kind()), values, emit.lane()));
            } else if (step instanceof Step.Fork fork) {
                result.add(new Step.Fork(fork.branches().stream()
                        .map(branch -> simplify(branch, known))
                        .toList()));
            } else {
                result.add(step);
            }
        }
        return result;
    }
}
