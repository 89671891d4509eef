package dev.mtt.processor.write;

import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.JavaMethod;
import dev.mtt.processor.ir.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Generous estimates of bytecode, and the cutting of expressions that are too large. HotSpot never compiles a method
 * of more than 8,000 bytes.
 */
final class Sizes {
    static final int METHOD = 6_500;
    static final int STEP = 12;

    /** The most that one expression, or one list of array elements, takes of a method that is being cut. */
    static final int PIECE = 2_400;

    /** The shortest run of neighbouring input columns that is faster to copy at once. */
    private static final int RUN = 12;

    private static final int ELEMENT = 10;

    private Sizes() {}

    /** The size of an expression. With {@code cut}, a long list of elements is taken to be filled elsewhere. */
    static int of(Expr expr, boolean cut) {
        if (expr instanceof Expr.Input || (cut && expr instanceof Expr.Local)) {
            return 22;
        }
        List<Expr> children = expr.children();
        if (children.isEmpty()) {
            return 10;
        }
        int fixed = children.size() - elements(expr).size();
        int perOperand = expr instanceof Expr.Call ? 0 : 14;
        return 24
                + children.subList(0, fixed).stream()
                        .mapToInt(child -> of(child, cut) + perOperand)
                        .sum()
                + ofElements(elements(expr), cut);
    }

    static int ofElements(List<Expr> elements, boolean cut) {
        int size = runs(elements).stream().mapToInt(run -> ofRun(run, cut)).sum();
        return cut && size > PIECE ? 30 + 16 * size / PIECE : size;
    }

    static int ofRun(List<Expr> run, boolean cut) {
        return run.size() > 1 ? 20 : ELEMENT + of(run.get(0), cut);
    }

    static int of(Step step, boolean cut) {
        return step instanceof Step.Emit emit
                ? 60 + ofElements(emit.values(), cut)
                : (step instanceof Step.Explode || step instanceof Step.Attempt ? 60 : STEP)
                        + step.expressions().stream()
                                .mapToInt(expr -> of(expr, cut))
                                .sum();
    }

    /** The children that go into an array. */
    static List<Expr> elements(Expr expr) {
        if (expr instanceof Expr.Call call && call.method().is(JavaMethod.Trait.VARARGS)) {
            return call.arguments()
                    .subList(
                            call.method().parameters().size() - 1,
                            call.arguments().size());
        }
        return expr instanceof Expr.ArrayOf array ? array.elements() : List.of();
    }

    /** The elements of an array, each alone or in a run of neighbouring input columns. */
    static List<List<Expr>> runs(List<Expr> elements) {
        List<List<Expr>> runs = new ArrayList<>();
        for (int from = 0, to = 1; from < elements.size(); to++) {
            boolean goesOn = to < elements.size()
                    && elements.get(to - 1) instanceof Expr.Moved last
                    && elements.get(to).equals(new Expr.Moved(last.index() + 1));
            if (!goesOn) {
                if (to - from >= RUN) {
                    runs.add(elements.subList(from, to));
                } else {
                    elements.subList(from, to).forEach(element -> runs.add(List.of(element)));
                }
                from = to;
            }
        }
        return runs;
    }

    /** The items in order, in groups that each fit a piece, or hold a single item. */
    static <T> List<List<T>> groups(List<T> items, ToIntFunction<T> size) {
        List<List<T>> groups = new ArrayList<>();
        int used = PIECE;
        for (T item : items) {
            int needed = size.applyAsInt(item);
            if (used + needed > PIECE) {
                groups.add(new ArrayList<>());
                used = 0;
            }
            groups.get(groups.size() - 1).add(item);
            used += needed;
        }
        return groups;
    }

    /** The expression with parts moved to methods of their own, so that what remains is about one piece. */
    static Expr fit(Expr expr) {
        return Exprs.rewrite(expr, part -> of(part, true) <= PIECE ? part : shrink(part));
    }

    private static Expr shrink(Expr expr) {
        if (expr instanceof Expr.Case choice) {
            List<Expr.When> branches = choice.branches().stream()
                    .map(when -> new Expr.When(small(when.condition()), small(when.result())))
                    .toList();
            List<List<Expr.When>> groups =
                    groups(branches, when -> 28 + of(when.condition(), true) + of(when.result(), true));
            Expr rest = small(choice.otherwise());
            for (int i = groups.size() - 1; i >= 0; i--) {
                rest = new Expr.Outlined(new Expr.Case(groups.get(i), rest));
            }
            return rest;
        }
        if (expr instanceof Expr.Logical || expr instanceof Expr.Coalesce) {
            return fit(expr.withChildren(groups(expr.children(), operand -> 14 + of(operand, true)).stream()
                    .<Expr>map(group -> new Expr.Outlined(group.size() == 1 ? group.get(0) : expr.withChildren(group)))
                    .toList()));
        }
        return expr.withChildren(expr.children().stream()
                .map(child -> child.children().isEmpty() ? child : new Expr.Outlined(child))
                .toList());
    }

    private static Expr small(Expr expr) {
        return of(expr, true) > PIECE / 3 ? new Expr.Outlined(expr) : expr;
    }
}
