package dev.mtt.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.JavaMethod;
import dev.mtt.processor.ir.Site;
import dev.mtt.processor.ir.Step;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.support.Failures;
import dev.mtt.runtime.support.Frame;
import dev.mtt.runtime.support.HeldRows;
import dev.mtt.runtime.support.TableSetup;
import dev.mtt.runtime.support.TableTransform;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes the class of one plan, which serves every table that has that plan. */
final class PlanWriter {
    static final ParameterSpec ROW = ParameterSpec.builder(Row.class, "row").build();
    static final ParameterSpec OUT = ParameterSpec.builder(ParameterizedTypeName.get(Consumer.class, Row.class), "out")
            .build();

    /** What a class depends on. */
    record Plan(int width, List<Step> steps) {}

    private final Plan plan;
    private final Members members;
    private final Members shared;
    private final List<String> sites = new ArrayList<>();
    private final Set<JavaMethod> usersMethods = new HashSet<>();
    private final boolean canFail;
    private final boolean holdsRows;

    PlanWriter(Plan plan, ClassName name, Members shared) {
        this.plan = plan;
        this.shared = shared;
        this.members = new Members(name, shared);
        this.canFail = Step.contains(plan.steps(), step -> step.site() != null);
        this.holdsRows = canFailAfterEmitting(plan.steps());
        long[] size = {0};
        Step.walk(plan.steps(), step -> size[0] += Sizes.of(step, false));
        members.isCut = size[0] > Sizes.METHOD;
        members.repeated = repeatedCalls(plan.steps());
        Step.walkExpressions(plan.steps(), expr -> {
            if (expr instanceof Expr.Call call && call.method().implementation() == null) {
                usersMethods.add(call.method());
                members.makeWayFor(call.method().owner());
            }
        });
    }

    /** A row that fails emits nothing, and a union emits in order, so such a plan hands its rows over at the end. */
    private static boolean canFailAfterEmitting(List<Step> steps) {
        boolean inLoop = false;
        for (Step step : steps) {
            if (step instanceof Step.Fork
                    || step.branches().stream().anyMatch(PlanWriter::canFailAfterEmitting)
                    || (inLoop && Step.contains(List.of(step), PlanWriter::canFail))) {
                return true;
            }
            inLoop |= step instanceof Step.Explode;
        }
        return false;
    }

    private static boolean canFail(Step step) {
        return step.expressions().stream().anyMatch(Exprs::hasEffect)
                || !step.inputs().isEmpty();
    }

    private static Set<Expr> repeatedCalls(List<Step> steps) {
        Set<Expr> seen = new HashSet<>();
        Set<Expr> repeated = new HashSet<>();
        Step.walkExpressions(steps, expr -> {
            if (expr instanceof Expr.Call
                    && !seen.add(expr)
                    && !Exprs.contains(
                            expr,
                            part -> part instanceof Expr.Call call
                                    && call.method().is(JavaMethod.Trait.IMPURE))) {
                repeated.add(expr);
            }
        });
        return repeated;
    }

    int width() {
        return plan.width();
    }

    boolean holdsRows() {
        return holdsRows;
    }

    boolean usesShared() {
        return members.usesShared();
    }

    /** Where a further method of the plan puts its rows. */
    ParameterSpec destination() {
        return holdsRows ? ParameterSpec.builder(HeldRows.class, "held").build() : OUT;
    }

    String stepVariable() {
        return members.isCut ? "frame.step" : "step";
    }

    void mark(Body body, String step) {
        if (canFail) {
            body.add("$L = $L;", stepVariable(), step);
        }
    }

    /** Lists a step in the form that {@link Failures} reads, and gives its number. */
    int number(Step step, Site site) {
        sites.add(String.join(
                "|",
                site.plugin(),
                String.valueOf(site.line()),
                site.caughtAs() == null ? "" : String.valueOf(site.caughtAs().id()),
                step.inputs().stream()
                        .map(input -> String.valueOf(input.index()))
                        .collect(Collectors.joining(",")),
                site.column() == null ? "" : URLEncoder.encode(site.column(), StandardCharsets.UTF_8)));
        return sites.size() - 1;
    }

    TypeSpec write(String summary) {
        MethodSpec apply = MethodSpec.methodBuilder("apply")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .addParameter(ROW)
                .addParameter(OUT)
                .addCode(applyBody())
                .build();
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addParameter(TableSetup.class, "setup")
                .addStatement("super(setup)");
        if (usesShared()) {
            constructor.addParameter(shared.name, "shared").addStatement("this.shared = shared");
        }
        List<MethodSpec> methods = new ArrayList<>(
                List.of(constructor.addCode(members.assignments()).build(), apply));
        if (canFail) {
            methods.add(MethodSpec.methodBuilder("steps")
                    .addAnnotation(Override.class)
                    .addModifiers(Modifier.PROTECTED)
                    .returns(String.class)
                    .addCode("return $L;\n", JavaText.string(String.join("\n", sites)))
                    .build());
        }
        TypeSpec.Builder type = members.build(methods);
        if (usesShared()) {
            type.addField(shared.name, "shared", Modifier.PRIVATE, Modifier.FINAL);
        }
        if (usersMethods.stream().anyMatch(method -> method.is(JavaMethod.Trait.DEPRECATED))) {
            type.addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                    .addMember("value", "{$S, $S}", "deprecation", "removal")
                    .build());
        }
        return type.addJavadoc("$L\n", JavaText.comment(summary))
                .addModifiers(Modifier.STATIC, Modifier.FINAL)
                .superclass(TableTransform.class)
                .build();
    }

    private CodeBlock applyBody() {
        Body body = new Body(members, Expr.Lifetime.ROW);
        body.block(CodeBlock.of("if (row.size() != $L)", plan.width()), () -> body.add("throw wrongSize(row);"));
        if (holdsRows) {
            body.add("$T held = new $T();", HeldRows.class, HeldRows.class);
        }
        if (members.isCut) {
            body.add("$T frame = new $T($L);", Frame.class, Frame.class, slots());
        } else if (canFail) {
            body.add("int step = 0;");
        }
        String thrown = body.name("thrown");
        CodeBlock steps = body.capture(() -> new StepWriter(this, body).write(plan.steps()));
        if (canFail || members.isCut) {
            body.add(
                    "try {\n$>$L$<} catch ($T $L) {\n$>throw $T.of(this, $L, row, $L);\n$<}",
                    steps,
                    Throwable.class,
                    thrown,
                    Failures.class,
                    canFail ? stepVariable() : "EMITTING",
                    thrown);
        } else {
            body.append(steps);
        }
        if (holdsRows) {
            body.add("held.release(out);");
        }
        return body.code();
    }

    private int slots() {
        List<Expr.Local> locals = new ArrayList<>();
        Step.walk(plan.steps(), step -> {
            if (step instanceof Step.Let let) {
                locals.add(let.local());
            } else if (step instanceof Step.Explode explode) {
                locals.addAll(List.of(explode.element(), explode.index()));
            } else if (step instanceof Step.Attempt attempt) {
                locals.add(attempt.failure());
            }
        });
        Step.walkExpressions(plan.steps(), expr -> {
            if (expr instanceof Expr.With with) {
                locals.add(with.local());
            }
        });
        return locals.stream().mapToInt(local -> local.id() + 1).max().orElse(0);
    }
}
