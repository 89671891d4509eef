package dev.mtt.processor.analysis;

import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.JavaMethod;
import dev.mtt.processor.ir.Site;
import dev.mtt.processor.ir.Step;
import dev.mtt.processor.plan.Passage;
import dev.mtt.processor.plan.TablePlan;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.function.FieldCipher;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where each value of one table's plan comes from. */
public final class Lineage {
    private static final JavaMethod DECRYPT = JavaMethod.of(FieldCipher.class, "decrypt");

    /** A call that sends values out of the process. */
    record Disclosure(Site site, Origin sent) {}

    private final TablePlan table;
    private final Map<Expr, Origin> locals = new HashMap<>();
    private final Map<Expr, Set<Expr>> operands = new HashMap<>();
    private final List<Origin> deciding = new ArrayList<>();
    private final List<Disclosure> disclosures = new ArrayList<>();

    public Lineage(TablePlan table) {
        this.table = table;
        follow(table.steps());
    }

    /** The origin of a value that a step or a column of this plan holds. */
    public Origin of(Expr value) {
        return origin(value, null);
    }

    /** What decides whether, how often and as what kind a row comes out. */
    public Origin ofRows() {
        return Origin.union(deciding);
    }

    List<Disclosure> disclosures() {
        return disclosures;
    }

    private void follow(List<Step> steps) {
        for (Step step : steps) {
            Site site = step.site();
            if (step instanceof Step.Let let) {
                define(let.local(), let.value(), let.site());
            } else if (step instanceof Step.Explode explode) {
                define(explode.element(), explode.array(), explode.site());
                define(explode.index(), explode.array(), explode.site());
                deciding.add(of(explode.element()));
            } else if (step instanceof Step.Filter filter) {
                deciding.add(origin(filter.condition(), site));
            } else if (step instanceof Step.Emit emit) {
                deciding.add(of(emit.kind()));
            } else if (step instanceof Step.Fork fork) {
                fork.branches().forEach(this::follow);
            }
            if (site != null && site.caughtAs() != null) {
                noteFailure(site.caughtAs(), step.expressions().get(0));
            }
        }
        // A handler reads its failure, which is known only once the steps that can raise it have been seen.
        for (int i = steps.size() - 1; i >= 0; i--) {
            if (steps.get(i) instanceof Step.Attempt attempt) {
                deciding.add(of(attempt.failure()));
                follow(attempt.handler());
            }
        }
    }

    private void define(Expr.Local local, Expr value, Site site) {
        locals.put(local, origin(value, site));
        operands.put(local, leaves(value));
    }

    /** A failure's message may quote any value that the step read, even one on its way into a hash. */
    private void noteFailure(Expr.Local failure, Expr expr) {
        Set<Expr> read = leaves(expr);
        locals.put(
                failure,
                Origin.union(Stream.concat(Stream.of(failure), read.stream())
                        .map(this::of)
                        .toList()));
        operands.computeIfAbsent(failure, unused -> new LinkedHashSet<>()).addAll(read);
    }

    private static Set<Expr> leaves(Expr expr) {
        Set<Expr> leaves = new LinkedHashSet<>();
        Exprs.walk(expr, part -> {
            if (part instanceof Expr.Input || part instanceof Expr.Moved || part instanceof Expr.Local) {
                leaves.add(Exprs.unchecked(part));
            }
        });
        return leaves;
    }

    private Origin origin(Expr expr, @Nullable Site site) {
        if (Exprs.unchecked(expr) instanceof Expr.Moved input) {
            return Origin.input(input.index());
        }
        if (expr instanceof Expr.Local) {
            return locals.getOrDefault(expr, Origin.NONE);
        }
        if (expr instanceof Expr.PathAt) {
            return new Origin(new BitSet(), new BitSet(), true);
        }
        if (expr instanceof Expr.With with) {
            locals.put(with.local(), origin(with.value(), site));
            return origin(with.body(), site);
        }
        Origin parts = Origin.union(
                expr.children().stream().map(child -> origin(child, site)).toList());
        if (!(expr instanceof Expr.Call call)) {
            return parts;
        }
        if (site != null && call.method().is(JavaMethod.Trait.DISCLOSES)) {
            disclosures.add(new Disclosure(site, parts));
        }
        return call.method().is(JavaMethod.Trait.CONCEALS)
                ? parts.concealed()
                : call.method().equals(DECRYPT) ? parts.revealed() : parts;
    }

    /** One stop on a value's way: the rule that computed, copied or renamed it, and its column's name after that. */
    public record Stop(Passage passage, String column) {}

    /** The rules that take an input column to an output column, in order. With no input, those that made the column. */
    public List<Stop> way(TablePlan.Output output, int column, int input) {
        List<Stop> stops = new ArrayList<>();
        String name = output.schema().columns().get(column).name();
        Expr value = Exprs.unchecked(output.emit().values().get(column));
        int position = column;
        for (int i = output.passages().size() - 1; i >= 0; i--) {
            Passage passage = output.passages().get(i);
            Passage before = i == 0 ? null : output.passages().get(i - 1);
            TableSchema schema = before == null ? table.schema() : before.schema();
            position = holder(value, name, position, before, passage);
            if (position >= 0 && schema.columns().get(position).name().equals(name)) {
                continue;
            }
            stops.add(new Stop(passage, name));
            while (position < 0) {
                Optional<Expr> operand = operandFrom(value, input);
                if (operand.isEmpty()) {
                    return reversed(stops);
                }
                value = operand.get();
                position = holder(value, name, -1, before, passage);
            }
            name = schema.columns().get(position).name();
        }
        return reversed(stops);
    }

    private static List<Stop> reversed(List<Stop> stops) {
        Collections.reverse(stops);
        return stops;
    }

    private Optional<Expr> operandFrom(Expr value, int input) {
        return operands.getOrDefault(value, Set.of()).stream()
                .filter(operand -> input >= 0 && of(operand).inputs().get(input))
                .min(Comparator.comparing(operand -> !of(operand).exposed().get(input)));
    }

    /** The column that held a value before a rule, or -1. Of several, one of the same name or that the rule named. */
    private static int holder(Expr value, String name, int likely, @Nullable Passage before, Passage rule) {
        if (before == null) {
            return value instanceof Expr.Moved input ? input.index() : -1;
        }
        int found = -1;
        for (int i = 0; i < before.values().size(); i++) {
            // Starting where the column was keeps a wide table linear.
            int at = (Math.max(0, likely) + i) % before.values().size();
            if (Exprs.unchecked(before.values().get(at)).equals(value)) {
                String candidate = before.schema().columns().get(at).name();
                if (candidate.equals(name)) {
                    return at;
                }
                found = found < 0 || rule.named().contains(candidate) ? at : found;
            }
        }
        return found;
    }
}
