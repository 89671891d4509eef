package dev.mtt.processor.ir;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the runtime's own functions at build time, under the same null rule as generated code. */
public final class Evaluator {
    /** A value, which may be null. */
    public record Result(@Nullable Object value) {}

    private final Map<Expr, Optional<Result>> results = new HashMap<>();
    private @Nullable Throwable refusal;

    /** What the function that failed last threw, if one has. */
    public Optional<Throwable> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** The value of an expression of constants, or nothing if it fails: each row then fails as it would have. */
    public Optional<Result> evaluate(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return Optional.of(new Result(literal.value()));
        }
        if (expr instanceof Expr.Prepared prepared) {
            return evaluate(prepared.value());
        }
        Optional<Result> result = results.get(expr);
        if (result == null) {
            result = compute(expr);
            results.put(expr, result);
        }
        return result;
    }

    private Optional<Result> compute(Expr expr) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Expr child : expr.children()) {
            Optional<Result> value = evaluate(child);
            if (value.isEmpty()) {
                return value;
            }
            values.add(value.get().value());
        }
        try {
            if (expr instanceof Expr.ArrayOf array) {
                return Optional.of(new Result(array(array.columnType().element().javaClass(), values)));
            }
            JavaMethod method = ((Expr.Call) expr).method();
            if (IntStream.range(0, values.size())
                    .anyMatch(i -> values.get(i) == null && !method.parameter(i).nullable())) {
                return Optional.of(new Result(null));
            }
            Method implementation = method.implementation();
            return implementation == null ? Optional.empty() : Optional.of(new Result(invoke(implementation, values)));
        } catch (InvocationTargetException e) {
            refusal = e.getTargetException();
            return Optional.empty();
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static @Nullable Object invoke(Method method, List<@Nullable Object> values)
            throws ReflectiveOperationException {
        Object receiver = java.lang.reflect.Modifier.isStatic(method.getModifiers()) ? null : values.remove(0);
        if (method.isVarArgs()) {
            int fixed = method.getParameterCount() - 1;
            List<@Nullable Object> rest = values.subList(fixed, values.size());
            Object array = array(method.getParameterTypes()[fixed].getComponentType(), rest);
            rest.clear();
            values.add(array);
        }
        return method.invoke(receiver, values.toArray());
    }

    private static Object array(Class<?> elementType, List<@Nullable Object> elements) {
        Object array = Array.newInstance(elementType, elements.size());
        for (int i = 0; i < elements.size(); i++) {
            Array.set(array, i, elements.get(i));
        }
        return array;
    }
}
