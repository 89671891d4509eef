package dev.mtt.processor.sql;

import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.runtime.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** CASE and the functions that choose a value. None evaluates a branch that it does not take. */
final class Branching {
    private Branching() {}

    /** The {@code arguments} are each condition and its result, and then the fallback if there is one. */
    static Expr searched(String name, List<Operand> arguments) {
        return choose(name, arguments, when -> Conditions.of(when, name.equals("CASE") ? "WHEN" : name));
    }

    /** As in SeaTunnel, a WHEN that is itself a condition is tested, not compared. */
    static Expr simple(Operand subject, List<Operand> arguments) {
        return subject.once(value -> choose(
                "CASE",
                arguments,
                when -> when.type() == DataType.Simple.BOOLEAN && value.type() != DataType.Simple.BOOLEAN
                        ? when.expr()
                        : Conditions.compare("=", value, when)));
    }

    private static Expr choose(String name, List<Operand> arguments, Function<Operand, Expr> test) {
        int last = arguments.size() - 1;
        DataType type = DataType.Simple.NULL;
        for (int i = 0; i <= last; i++) {
            if (i % 2 == 1 || i == last) {
                type = widen(name, type, arguments.get(i));
            }
        }
        List<Expr.When> branches = new ArrayList<>();
        for (int i = 0; i < last; i += 2) {
            branches.add(new Expr.When(test.apply(arguments.get(i)), Conversions.cast(arguments.get(i + 1), type)));
        }
        if (type == DataType.Simple.NULL) {
            return Exprs.nullOf(type);
        }
        return new Expr.Case(
                List.copyOf(branches),
                last % 2 == 0 ? Conversions.cast(arguments.get(last), type) : Exprs.nullOf(type));
    }

    private static DataType widen(String name, DataType soFar, Operand result) {
        return Types.common(soFar, result.type())
                .orElseThrow(() -> result.wrongType("the results of " + name + " need one type, but "
                        + result.described() + " follows " + soFar + ". Convert one of them with CAST."));
    }

    /** The type is that of the first argument that has one. */
    static Expr coalesce(List<Operand> arguments) {
        List<Operand> typed =
                arguments.stream().filter(argument -> !argument.isNull()).toList();
        if (typed.size() < 2) {
            return (typed.isEmpty() ? arguments : typed).get(0).expr();
        }
        DataType type = typed.get(0).type();
        return new Expr.Coalesce(typed.stream()
                .map(argument -> Conversions.fitted(argument.expr(), type)
                        .orElseThrow(() -> Conversions.refusal(argument, type)))
                .toList());
    }

    static Expr nullIf(Operand first, Operand second) {
        if (first.isNull()) {
            return first.expr();
        }
        return first.once(value -> new Expr.Case(
                List.of(new Expr.When(Conditions.compare("=", value, second), Exprs.nullOf(value.type()))),
                value.expr()));
    }
}
