package dev.mtt.processor.sql;

import static dev.mtt.runtime.DataType.Simple.NULL;
import static dev.mtt.runtime.DataType.Simple.STRING;

import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.function.Nested;
import java.util.List;
import java.util.stream.IntStream;

/** The functions that make arrays and maps, or take their type from one. */
final class Containers {
    private Containers() {}

    static Expr array(List<Operand> elements) {
        DataType type = elementType(elements);
        return new Expr.ArrayOf(
                elements.stream().map(element -> as(type, element)).toList(), new DataType.ArrayOf(type));
    }

    /** Keys become strings. */
    static Expr map(List<Operand> arguments) {
        DataType type = elementType(IntStream.range(0, arguments.size() / 2)
                .mapToObj(i -> arguments.get(2 * i + 1))
                .toList());
        Expr[] keysAndValues = IntStream.range(0, arguments.size())
                .mapToObj(i -> as(i % 2 == 0 ? STRING : type, arguments.get(i)))
                .toArray(Expr[]::new);
        return Exprs.call(new DataType.MapOf(STRING, type), Nested.class, "map", keysAndValues);
    }

    /** Numbers widen. Any other mix, and nothing but nulls, gives strings. */
    private static DataType elementType(List<Operand> elements) {
        DataType type = NULL;
        for (Operand element : elements) {
            type = Types.common(type, element.type()).orElse(STRING);
        }
        return type == NULL ? STRING : type;
    }

    private static Expr as(DataType type, Operand element) {
        return type == DataType.Simple.DOUBLE && !element.isNull()
                ? Conversions.toDouble(element.expr())
                : Conversions.cast(element, type);
    }

    /** ARRAY_MAX or ARRAY_MIN. */
    static Expr extreme(Token name, String method, Operand array) {
        if (array.isNull()) {
            return array.expr();
        }
        if (array.type() instanceof DataType.ArrayOf type
                && (type.element() == STRING || Types.isNumber(type.element()) || Types.isTemporal(type.element()))) {
            return Exprs.call(type.element(), Nested.class, method, array.expr());
        }
        throw array.wrongType(
                name.upper() + " takes an array of numbers, strings, dates or times, not " + array.described() + ".");
    }
}
