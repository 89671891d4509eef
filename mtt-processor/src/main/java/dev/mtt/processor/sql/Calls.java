package dev.mtt.processor.sql;

import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.JavaMethod;
import dev.mtt.runtime.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Calls that {@code Exprs} has no short way to build. */
final class Calls {
    private Calls() {}

    /** A call of the overload whose parameters, as many as there are arguments, all have one Java type. */
    static Expr onAll(Class<?> parameter, DataType type, Class<?> owner, String name, Expr... arguments) {
        Class<?>[] parameters = Collections.nCopies(arguments.length, parameter).toArray(Class<?>[]::new);
        return new Expr.Call(JavaMethod.of(owner, name, parameters), List.of(arguments), type);
    }

    /** A call of a JDK method that cannot fail, on the first argument. Generated code reads best this way. */
    static Expr onValue(DataType type, Class<?> owner, String name, List<Class<?>> parameters, Expr... arguments) {
        JavaMethod method = JavaMethod.of(owner, name, parameters.toArray(Class<?>[]::new));
        JavaMethod safe = new JavaMethod(
                method.owner(),
                name,
                method.parameters(),
                method.result(),
                Set.of(JavaMethod.Trait.INSTANCE, JavaMethod.Trait.NEVER_FAILS),
                null,
                method.implementation());
        return new Expr.Call(safe, List.of(arguments), type);
    }
}
