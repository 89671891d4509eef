package dev.mtt.processor.optimize;

import dev.mtt.processor.ir.Evaluator;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Expr.Lifetime;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.JavaMethod.Trait;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.Row;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Folds a call of constants into a literal, or marks it to be computed less often than for each row. */
final class Hoisting {
    private static final int LONGEST_FOLDED_TEXT = 1_000;

    private final Evaluator evaluator = new Evaluator();

    /** Takes a node whose children have been through here. */
    Expr apply(Expr expr) {
        if (expr instanceof Expr.PathAt) {
            return new Expr.Prepared(Lifetime.TABLE, expr);
        }
        if (!(expr instanceof Expr.Call call)) {
            return expr;
        }
        if (call.method().is(Trait.AT_START)) {
            return new Expr.Prepared(Lifetime.DISPATCHER, call);
        }
        Lifetime lifetime = lifetime(call);
        if (lifetime == Lifetime.ROW || isMutable(call)) {
            return call;
        }
        if (lifetime == Lifetime.CLASS) {
            return folded(call);
        }
        // What can fail must fail its row, except a pattern or the like made from a variable, which fails the start.
        boolean isSafe = !Exprs.hasEffect(call) || (lifetime == Lifetime.DISPATCHER && call.columnType() == null);
        return isSafe ? new Expr.Prepared(lifetime, call) : call;
    }

    private Expr folded(Expr.Call call) {
        Evaluator.Result result = evaluator.evaluate(call).orElse(null);
        if (result == null) {
            return call;
        }
        Object value = result.value();
        DataType type = call.columnType();
        if (type == null) {
            return value == null
                    ? call
                    : value instanceof Enum<?> constant && isPublic(constant)
                            ? Exprs.constant(constant)
                            : new Expr.Prepared(Lifetime.CLASS, call);
        }
        boolean isLiteral = value == null
                || value instanceof Boolean
                || value instanceof Number
                || (value instanceof String text && text.length() <= LONGEST_FOLDED_TEXT);
        return isLiteral && type.accepts(value)
                ? new Expr.Literal(value, type)
                : new Expr.Prepared(Lifetime.CLASS, call);
    }

    private static boolean isPublic(Enum<?> constant) {
        return java.lang.reflect.Modifier.isPublic(constant.getDeclaringClass().getModifiers());
    }

    /** Whoever receives a row may change an array or a map in it, so rows never share one that the job made. */
    private static boolean isMutable(Expr expr) {
        Class<?> type = expr.columnType() == null ? Object.class : expr.type().javaClass();
        return type.isArray() || type == Map.class || type == ByteBuffer.class || type == Row.class;
    }

    private static Lifetime lifetime(Expr expr) {
        if (expr instanceof Expr.Prepared prepared) {
            return prepared.lifetime();
        }
        if (expr == Expr.Ambient.CONTEXT) {
            return Lifetime.DISPATCHER;
        }
        boolean isPure = expr instanceof Expr.Call call
                ? !call.method().is(Trait.IMPURE)
                : expr instanceof Expr.Literal || expr instanceof Expr.ArrayOf;
        if (!isPure) {
            return Lifetime.ROW;
        }
        Lifetime longest = Lifetime.CLASS;
        List<Expr> children = expr.children();
        // From the right, since a long chain of operators leans left and its last operand usually decides.
        for (int i = children.size() - 1; i >= 0 && longest != Lifetime.ROW; i--) {
            longest = Collections.max(List.of(longest, lifetime(children.get(i))));
        }
        return longest;
    }
}
