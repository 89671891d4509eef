package dev.mtt.processor.sql;

import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.transform.Secrets;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.function.Casts;
import java.math.BigInteger;

/** The values of literal tokens. They are the same in every table. */
final class Literals {
    private static final int LONGEST_NUMBER = 1_000;

    private Literals() {}

    /** A whole number is an int, a bigint or a decimal, whichever first holds it. Any other is a double. */
    static Expr number(Token token) {
        String text = token.text();
        if (text.length() > LONGEST_NUMBER) {
            throw token.error("SqlSyntax", "A number cannot have more than " + LONGEST_NUMBER + " digits.");
        }
        if (!text.chars().allMatch(Character::isDigit)) {
            double value = Double.parseDouble(text);
            if (Double.isInfinite(value)) {
                throw token.error("SqlSyntax", "The number " + Term.shortened(text) + " is too large for a double.");
            }
            return new Expr.Literal(value, DataType.Simple.DOUBLE);
        }
        BigInteger value = new BigInteger(text);
        if (value.bitLength() < Integer.SIZE) {
            return Exprs.number(value.intValue());
        }
        if (value.bitLength() < Long.SIZE) {
            return new Expr.Literal(value.longValue(), DataType.Simple.BIGINT);
        }
        DataType type = new DataType.Decimal(value.toString().length(), 0);
        return Exprs.call(type, Casts.class, "toDecimal", Exprs.text(text), Exprs.number(0));
    }

    /** A variable that has no value yet is read when the job starts, and is never parsed as SQL. */
    static Expr string(Token token) {
        return Secrets.text(token.content());
    }

    static Expr typed(Token token) {
        String keyword = token.upper().substring(0, token.upper().indexOf('\'')).strip();
        DataType.Simple type = DataType.Simple.valueOf(keyword);
        Expr value = Conversions.parsed(string(token), type);
        Constants.failure(value).ifPresent(failure -> {
            throw token.error(
                    "SqlSyntax",
                    Term.shortened(token.text()) + " is not a valid " + type
                            + ". Write dates as 2024-02-29 and times as 13:05:09.");
        });
        return value;
    }
}
