package dev.mtt.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.JavaMethod;
import dev.mtt.runtime.function.Values;
import java.util.List;
import java.util.stream.Stream;

/** Writes three-valued logic with Java's two values. */
final class ConditionWriter {
    private static final JavaMethod NOT = JavaMethod.of(Values.class, "not");

    private final ExprWriter writer;
    private final Body body;

    ConditionWriter(ExprWriter writer, Body body) {
        this.writer = writer;
        this.body = body;
    }

    /** A Java condition that holds when a boolean has the wanted value, and so never when it is null. */
    CodeBlock test(Expr expr, boolean wanted, String hint) {
        if (expr instanceof Expr.Call call && call.method().equals(NOT)) {
            return test(call.arguments().get(0), !wanted, hint);
        }
        if (expr instanceof Expr.IsNull isNull) {
            return isNull(isNull.operand(), wanted, hint);
        }
        if (expr instanceof Expr.Coalesce coalesce
                && coalesce.operands().size() == 2
                && coalesce.operands().get(1) instanceof Expr.Literal fallback
                && fallback.value() != null) {
            Expr first = coalesce.operands().get(0);
            return fallback.value().equals(wanted)
                    ? CodeBlock.of("!($L)", test(first, !wanted, hint))
                    : test(first, wanted, hint);
        }
        if (expr instanceof Expr.Logical logical) {
            return junction(logical.operands(), logical.isAnd() == wanted, wanted, hint);
        }
        Value value = body.guarded(writer.write(expr, hint), hint);
        CodeBlock code = wanted
                ? (value.checks().isEmpty() ? value.code() : value.operand())
                : CodeBlock.of("!$L", value.operand());
        return Stream.concat(value.checks().stream().map(Value.NullCheck::isPresent), Stream.of(code))
                .collect(CodeBlock.joining(" && "));
    }

    CodeBlock isNull(Expr operand, boolean wanted, String hint) {
        Value value = writer.write(operand, hint);
        List<Value.NullCheck> checks = body.guarded(Exprs.hasEffect(operand) ? body.store(value, hint) : value, hint)
                .checks();
        if (checks.isEmpty()) {
            return CodeBlock.of("$L", !wanted);
        }
        return wanted
                ? Value.anyNull(checks)
                : checks.stream().map(Value.NullCheck::isPresent).collect(CodeBlock.joining(" && "));
    }

    /** Whether all, or any, of the operands have the wanted value. Later ones run only while they matter. */
    private CodeBlock junction(List<Expr> operands, boolean all, boolean wanted, String hint) {
        CodeBlock first = test(operands.get(0), wanted, hint);
        List<Body.Nested<CodeBlock>> rest = operands.stream()
                .skip(1)
                .map(operand -> body.nested(() -> test(operand, wanted, hint)))
                .toList();
        if (rest.stream().allMatch(nested -> nested.statements().isEmpty())) {
            return Stream.concat(Stream.of(first), rest.stream().map(Body.Nested::result))
                    .map(test -> CodeBlock.of("($L)", test))
                    .collect(CodeBlock.joining(all ? " && " : " || "));
        }
        String name = body.name("holds");
        body.add("boolean $L = $L;", name, first);
        for (Body.Nested<CodeBlock> nested : rest) {
            body.add(
                    "if ($L$L) {\n$>$L$L = $L;\n$<}", all ? "" : "!", name, nested.statements(), name, nested.result());
        }
        return CodeBlock.of("$L", name);
    }

    /** AND or OR as a value, which is null if no operand decides it and one is null. */
    Value value(Expr.Logical logical, String hint) {
        String name = body.name(hint);
        String unknown = body.name(hint + " is null");
        String undecided = logical.isAnd() ? name : "!" + name;
        body.add("boolean $L = $L;", name, logical.isAnd());
        body.add("boolean $L = false;", unknown);
        for (Expr operand : logical.operands()) {
            body.block(CodeBlock.of("if ($L)", undecided), () -> {
                Value value = body.guarded(writer.write(operand, hint), hint);
                if (value.checks().isEmpty()) {
                    body.add("$L = $L;", name, value.code());
                } else {
                    body.add(
                            "if ($L) {\n$>$L = true;\n$<} else {\n$>$L = $L;\n$<}",
                            Value.anyNull(value.checks()),
                            unknown,
                            name,
                            value.code());
                }
            });
        }
        body.add("$L &= $L;", unknown, undecided);
        return new Value(
                CodeBlock.of("$L", name),
                TypeName.BOOLEAN,
                List.of(Value.NullCheck.flag(unknown)),
                false,
                Value.Form.ATOM);
    }
}
