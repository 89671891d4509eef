package dev.mtt.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Site;
import dev.mtt.processor.ir.Step;
import dev.mtt.runtime.support.Failures;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the steps of a plan into one method, and into further ones when that is full. */
final class StepWriter {
    private final PlanWriter plan;
    private final Body body;
    private final ExprWriter writer;
    private int size;
    private String lastComment = "";

    StepWriter(PlanWriter plan, Body body) {
        this.plan = plan;
        this.body = body;
        this.writer = new ExprWriter(body);
    }

    void write(List<Step> steps) {
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            List<Step> rest = steps.subList(i + 1, steps.size());
            if (body.owner.isCut && !makeRoom(step)) {
                continueElsewhere(steps.subList(i, steps.size()));
                return;
            }
            begin(step);
            if (step instanceof Step.Let let) {
                writer.bind(
                        let.local(), writer.write(fit(let.value()), let.local().name()));
            } else if (step instanceof Step.Filter filter) {
                body.block(
                        CodeBlock.of("if ($L)", writer.conditions.test(fit(filter.condition()), true, "where")),
                        () -> write(rest));
                return;
            } else if (step instanceof Step.Explode explode) {
                explode(explode, rest);
                return;
            } else if (step instanceof Step.Attempt attempt) {
                attempt(attempt, rest);
                return;
            } else if (step instanceof Step.Skip skip) {
                plan.mark(body, "EMITTING");
                body.add("skip($L);", writer.write(skip.failure(), "failure").code());
            } else if (step instanceof Step.Emit emit) {
                emit(emit);
            } else if (step instanceof Step.Read read) {
                read.expressions().forEach(input -> writer.write(input, "value"));
            } else {
                step.branches().forEach(this::write);
            }
        }
    }

    private Expr fit(Expr expr) {
        return body.owner.isCut ? Sizes.fit(expr) : expr;
    }

    /** Counts a step towards this method, if it fits. A method takes at least one step. */
    private boolean makeRoom(Step step) {
        int needed = step.site() == null || step instanceof Step.Read
                ? Sizes.of(step, true)
                : 6 * Sizes.STEP + Sizes.of(fit(step.expressions().get(0)), true);
        boolean fits = size == 0 || size + needed <= Sizes.METHOD;
        size += fits ? needed : Sizes.STEP;
        return fits;
    }

    private void continueElsewhere(List<Step> steps) {
        Body next = new Body(body.owner, Expr.Lifetime.ROW);
        new StepWriter(plan, next).write(steps);
        body.add("$L;", body.owner.method("resume", TypeName.VOID, next, List.of(plan.destination())));
    }

    /** Names the step, in a comment and for a failure, and reads its input columns. */
    private void begin(Step step) {
        Site site = step.site();
        if (site == null) {
            return;
        }
        String comment = site.plugin() + ", line " + site.line();
        if (!comment.equals(lastComment)) {
            body.add("// $L", JavaText.comment(comment));
            lastComment = comment;
        }
        plan.mark(body, String.valueOf(plan.number(step, site)));
        if (!body.owner.isCut) {
            step.inputs().forEach(input -> writer.write(input, "value"));
        }
    }

    private void explode(Step.Explode explode, List<Step> rest) {
        String hint = explode.element().name() + " array";
        Value array = body.store(writer.write(fit(explode.array()), hint).boxed(), hint);
        CodeBlock elements = CodeBlock.of(explode.array() instanceof Expr.Literal ? "($L)" : "$L", array.code());
        String count = body.name("count");
        String index = body.name("index");
        body.add("int $L = $L == null ? 0 : $L.length;", count, elements, elements);
        String more = explode.outer() ? index + " == 0 || " + index + " < " + count : index + " < " + count;
        body.block(CodeBlock.of("for (int $L = 0; $L; $L++)", index, more, index), () -> {
            CodeBlock element =
                    CodeBlock.of("$L$L[$L]", explode.outer() ? count + " == 0 ? null : " : "", elements, index);
            writer.bind(explode.index(), Value.variable(index, TypeName.INT, false));
            writer.bind(
                    explode.element(),
                    new Value(element, explode.element().javaType(), List.of(), true, Value.Form.COMPOUND));
            write(rest);
        });
    }

    private void attempt(Step.Attempt attempt, List<Step> rest) {
        String before = body.name("held before");
        String thrown = body.name("thrown");
        if (plan.holdsRows()) {
            body.add("int $L = held.size();", before);
        }
        CodeBlock tried = body.capture(() -> write(rest));
        CodeBlock handler = body.capture(() -> {
            CodeBlock caught = CodeBlock.of(
                    "$T.caught(this, $L, $L, row, $L)",
                    Failures.class,
                    attempt.failure().id(),
                    plan.stepVariable(),
                    thrown);
            writer.bind(
                    attempt.failure(),
                    new Value(caught, attempt.failure().javaType(), List.of(), false, Value.Form.PRIMARY));
            if (plan.holdsRows()) {
                body.add("held.keep($L);", before);
            }
            write(attempt.handler());
        });
        body.add("try {\n$>$L$<} catch ($T $L) {\n$>$L$<}", tried, Throwable.class, thrown, handler);
    }

    private void emit(Step.Emit emit) {
        boolean sameValues = emit.values().size() == plan.width()
                && IntStream.range(0, plan.width())
                        .allMatch(i -> emit.values().get(i).equals(new Expr.Moved(i)));
        CodeBlock table = emit.hop() == 0
                ? CodeBlock.of("row.table()")
                : writer.write(new Expr.Prepared(Expr.Lifetime.TABLE, new Expr.PathAt(emit.hop())), "table")
                        .code();
        CodeBlock kind = writer.write(emit.kind(), "kind").orNull();
        CodeBlock result;
        if (!sameValues) {
            result = CodeBlock.of(
                    "row.with($L, $L, $L)",
                    table,
                    kind,
                    writer.arrays
                            .write(ClassName.OBJECT, emit.values(), "values")
                            .code());
        } else {
            result = emit.hop() == 0 && emit.kind() == Expr.Ambient.KIND
                    ? CodeBlock.of("row")
                    : CodeBlock.of("row.with($L, $L)", table, kind);
        }
        if (plan.holdsRows()) {
            body.add("held.add($L, $L);", emit.lane(), result);
        } else {
            plan.mark(body, "EMITTING");
            body.add("out.accept($L);", result);
        }
    }
}
