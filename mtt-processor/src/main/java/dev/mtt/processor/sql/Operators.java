package dev.mtt.processor.sql;

import static dev.mtt.runtime.DataType.Simple.BIGINT;
import static dev.mtt.runtime.DataType.Simple.DOUBLE;
import static dev.mtt.runtime.DataType.Simple.INT;
import static dev.mtt.runtime.DataType.Simple.NULL;

import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.JavaMethod;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.function.Arithmetic;
import dev.mtt.runtime.function.Decimals;
import dev.mtt.runtime.function.Rounding;
import java.lang.invoke.MethodType;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Arithmetic, and the functions on numbers whose type follows their arguments'. */
final class Operators {
    private static final Map<String, String> METHODS =
            Map.of("+", "add", "-", "subtract", "*", "multiply", "/", "divide", "%", "remainder");

    /** A longer chain is cut in halves, so that the tree stays shallow however long the query's sum is. */
    private static final int LONGEST_RUN = 16;

    private Operators() {}

    /** Applies each operator in turn, to the result so far and the next operand. */
    static Expr chain(List<Operand> operands, List<String> operators) {
        for (int i = 0; i < operands.size(); i++) {
            String operator = operators.get(Math.max(0, i - 1));
            requireNumber(
                    operands.get(i),
                    operator,
                    operator.equals("+") ? " Use || to join text, DATEADD for dates, or CAST." : "");
        }
        return fold(operands.get(0).expr(), operands.subList(1, operands.size()), operators);
    }

    private static Expr fold(Expr first, List<Operand> rest, List<String> operators) {
        int size = rest.size();
        if (size > LONGEST_RUN) {
            Expr half = fold(first, rest.subList(0, size / 2), operators.subList(0, size / 2));
            return rest.get(0)
                    .columns()
                    .once(half, value -> fold(value, rest.subList(size / 2, size), operators.subList(size / 2, size)));
        }
        Expr result = first;
        for (int i = 0; i < size; i++) {
            result = apply(
                    Objects.requireNonNull(METHODS.get(operators.get(i))),
                    result,
                    rest.get(i).expr());
        }
        return result;
    }

    private static Expr apply(String method, Expr a, Expr b) {
        DataType common = Types.common(a.type(), b.type()).orElseThrow();
        DataType type = Types.isFloating(common) ? DOUBLE : Types.isInteger(common) && common != BIGINT ? INT : common;
        if (a.type() == NULL || b.type() == NULL) {
            return Exprs.nullOf(type);
        }
        if (type instanceof DataType.Decimal decimal) {
            return Exprs.call(
                    type,
                    Decimals.class,
                    method,
                    Conversions.toExact(a),
                    Conversions.toExact(b),
                    Exprs.number(decimal.scale()));
        }
        return Calls.onAll(primitive(type), type, Arithmetic.class, method, widened(a, type), widened(b, type));
    }

    /** Java widens all the rest by itself, but would add two floats as floats. */
    static Expr widened(Expr number, DataType type) {
        return type == DOUBLE && !Types.isInteger(number.type()) ? Conversions.toDouble(number) : number;
    }

    static Expr signed(char sign, Operand value) {
        requireNumber(value, String.valueOf(sign), "");
        if (sign == '+' || value.isNull()) {
            return value.expr();
        }
        // A negative literal stays a literal, for the sake of IN lists. Its digits alone decide its type.
        Object literal = value.literal(Number.class).orElse(null);
        if (literal instanceof Integer number) {
            return Exprs.number(-number);
        }
        if (literal instanceof Long number) {
            return new Expr.Literal(-number, BIGINT);
        }
        if (literal instanceof Double number) {
            return new Expr.Literal(-number, DOUBLE);
        }
        return Calls.onAll(primitive(value.type()), value.type(), Arithmetic.class, "negate", value.expr());
    }

    /** MOD has the type of its divisor. Unlike {@code %}, it takes floating-point numbers as they print. */
    static Expr mod(Operand a, Operand b) {
        requireNumber(a, "MOD", "");
        requireNumber(b, "MOD", "");
        DataType type = b.isNull() ? a.type() : b.type();
        if (a.isNull() || b.isNull()) {
            return Exprs.nullOf(type);
        }
        if (Types.isInteger(a.type()) && Types.isInteger(type)) {
            return Conversions.toNumber(apply("remainder", a.expr(), b.expr()), type);
        }
        Expr dividend = Conversions.toExact(a.expr());
        Expr exact =
                Exprs.call(dividend.type(), Decimals.class, "exactRemainder", dividend, Conversions.toExact(b.expr()));
        return Types.isInteger(type) ? Conversions.truncated(exact, type) : Conversions.toNumber(exact, type);
    }

    /** ROUND and its kin keep the type of the value. Absent or null digits are 0. */
    static Expr round(Token name, RoundingMode mode, List<Operand> arguments) {
        arguments.forEach(argument -> requireNumber(argument, name.upper(), ""));
        Operand value = arguments.get(0);
        Expr zero = new Expr.Literal(0L, BIGINT);
        Expr digits = arguments.size() == 1 || arguments.get(1).isNull()
                ? zero
                : Conversions.truncated(arguments.get(1).expr(), BIGINT);
        DataType type = value.type();
        if (value.isNull() || (Types.isInteger(type) && digits.equals(zero))) {
            return value.expr();
        }
        DataType computed = Types.isInteger(type) ? BIGINT : type;
        Expr rounded = new Expr.Call(
                JavaMethod.of(Rounding.class, "round", primitive(computed), long.class, RoundingMode.class),
                List.of(
                        value.expr(),
                        digits instanceof Expr.Literal ? digits : new Expr.Coalesce(List.of(digits, zero)),
                        Exprs.constant(mode)),
                computed);
        return Types.isInteger(type) ? Conversions.toNumber(rounded, type) : rounded;
    }

    private static Class<?> primitive(DataType type) {
        return MethodType.methodType(type.javaClass()).unwrap().returnType();
    }

    private static void requireNumber(Operand operand, String user, String advice) {
        if (!operand.isNull() && !Types.isNumber(operand.type())) {
            throw operand.wrongType(user + " takes numbers, not " + operand.described() + "."
                    + (advice.isEmpty() && operand.type() == DataType.Simple.STRING
                            ? " Convert it with CAST."
                            : advice));
        }
    }
}
