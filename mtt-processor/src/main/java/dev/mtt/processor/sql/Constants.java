package dev.mtt.processor.sql;

import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.processor.ir.Expr;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Tries a call on its constant arguments, so that a bad pattern, format or unit fails the build and not every row. */
final class Constants {
    private Constants() {}

    /** The complaint of a static method of the runtime, if all its arguments are literals and it refuses them. */
    static Optional<String> failure(Expr expr) {
        if (!(expr instanceof Expr.Call call) || !call.arguments().stream().allMatch(Expr.Literal.class::isInstance)) {
            return Optional.empty();
        }
        Method method = Objects.requireNonNull(call.method().implementation());
        @Nullable Object[] arguments = new Object[call.arguments().size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = ((Expr.Literal) call.arguments().get(i)).value();
            if (arguments[i] == null && !call.method().parameter(i).nullable()) {
                return Optional.empty();
            }
        }
        try {
            method.invoke(null, arguments);
            return Optional.empty();
        } catch (InvocationTargetException e) {
            return Optional.of(complaint(e.getTargetException()));
        } catch (IllegalAccessException e) {
            throw new LinkageError(method + " must be public", e);
        }
    }

    static String complaint(Throwable refusal) {
        String message = refusal instanceof PatternSyntaxException regex
                ? Wording.quoted(Term.shortened(regex.getPattern())) + " is not a valid regular expression: "
                        + regex.getDescription()
                : String.valueOf(refusal.getMessage());
        return message.endsWith(".") || message.endsWith("?") ? message : message + ".";
    }
}
