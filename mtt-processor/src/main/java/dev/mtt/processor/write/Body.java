package dev.mtt.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.mtt.processor.ir.Expr;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The statements of one generated method, and the values that its variables hold. */
final class Body {
    /** What nested statements gave, and the statements themselves. */
    record Nested<T>(T result, CodeBlock statements) {}

    final Members owner;

    /** How often the method runs, which decides what it can reach. */
    final Expr.Lifetime lifetime;

    private final Names names;
    private final Map<Expr, Value> known = new HashMap<>();
    private final Deque<Expr> learnt = new ArrayDeque<>();
    private CodeBlock.Builder code = CodeBlock.builder();

    Body(Members owner, Expr.Lifetime lifetime) {
        this.owner = owner;
        this.names = owner.variableNames();
        this.lifetime = lifetime;
    }

    CodeBlock code() {
        return code.build();
    }

    String name(String hint) {
        return names.fresh(JavaText.lowerCamel(hint));
    }

    void add(String format, Object... arguments) {
        code.add(format + "\n", arguments);
    }

    /** Adds a statement that has a block, such as {@code if}. */
    void block(CodeBlock head, Runnable statements) {
        code.add("$L {\n$>$L$<}\n", head, capture(statements));
    }

    CodeBlock capture(Runnable statements) {
        return nested(() -> {
                    statements.run();
                    return true;
                })
                .statements();
    }

    /** Writes statements for an inner block, whose variables are forgotten afterwards. */
    <T> Nested<T> nested(Supplier<T> statements) {
        CodeBlock.Builder outer = code;
        int knownBefore = learnt.size();
        code = CodeBlock.builder();
        Nested<T> nested = new Nested<>(statements.get(), code.build());
        code = outer;
        while (learnt.size() > knownBefore) {
            known.remove(learnt.pop());
        }
        return nested;
    }

    void append(CodeBlock statements) {
        code.add(statements);
    }

    @Nullable
    Value recall(Expr expr) {
        return known.get(expr);
    }

    Value remember(Expr expr, Value value) {
        if (known.put(expr, value) == null) {
            learnt.push(expr);
        }
        return value;
    }

    /** Computes a value here, into a variable, unless it is one already. */
    Value store(Value value, String hint) {
        if (value.form() == Value.Form.ATOM) {
            return value;
        }
        String name = name(hint);
        if (value.type().isPrimitive() && !value.checks().isEmpty()) {
            String unused = value.type().equals(TypeName.BOOLEAN) ? "false" : "0";
            add("$T $L = $L ? $L : $L;", value.type(), name, Value.anyNull(value.checks()), unused, value.code());
            return new Value(CodeBlock.of("$L", name), value.type(), value.checks(), false, Value.Form.ATOM);
        }
        add("$T $L = $L;", value.type(), name, value.orNull());
        return Value.variable(
                name, value.type(), value.nullable() || !value.checks().isEmpty());
    }

    /** The value with every way of being null among its checks. */
    Value guarded(Value value, String hint) {
        if (!value.nullable()) {
            return value;
        }
        Value stored = store(value, hint);
        return new Value(stored.code(), stored.type(), stored.allChecks(), false, Value.Form.ATOM);
    }
}
