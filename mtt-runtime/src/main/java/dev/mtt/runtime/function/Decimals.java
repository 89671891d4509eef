package dev.mtt.runtime.function;

import dev.mtt.runtime.support.NeverFails;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Operators on decimals. Each is exact, and then rounds half up to the scale of its result's type. */
public final class Decimals {
    /** Text such as {@code 1e999999999} is short, but would take gigabytes to spell out. */
    private static final int MAX_DIGITS = 10_000;

    private Decimals() {}

    @NeverFails
    public static BigDecimal of(long value) {
        return BigDecimal.valueOf(value);
    }

    /** The number that the double prints as. */
    public static BigDecimal of(double value) {
        if (!Double.isFinite(value)) {
            throw Casts.failure(value, "decimal");
        }
        return BigDecimal.valueOf(value);
    }

    public static BigDecimal add(BigDecimal a, BigDecimal b, int scale) {
        return a.add(b).setScale(scale, RoundingMode.HALF_UP);
    }

    public static BigDecimal subtract(BigDecimal a, BigDecimal b, int scale) {
        return a.subtract(b).setScale(scale, RoundingMode.HALF_UP);
    }

    public static BigDecimal multiply(BigDecimal a, BigDecimal b, int scale) {
        return a.multiply(b).setScale(scale, RoundingMode.HALF_UP);
    }

    public static BigDecimal divide(BigDecimal a, BigDecimal b, int scale) {
        Arithmetic.checkDivisor(b.signum());
        return a.divide(b, scale, RoundingMode.HALF_UP);
    }

    public static BigDecimal remainder(BigDecimal a, BigDecimal b, int scale) {
        return exactRemainder(a, b).setScale(scale, RoundingMode.HALF_UP);
    }

    /** Equal in value to {@link BigDecimal#remainder}, which strips zeros from its quotient one by one. */
    public static BigDecimal exactRemainder(BigDecimal a, BigDecimal b) {
        Arithmetic.checkDivisor(b.signum());
        return a.subtract(a.divide(b, 0, RoundingMode.DOWN).multiply(b));
    }

    public static BigDecimal rescale(BigDecimal value, int scale) {
        return value.scale() == scale ? value : rescale(value, scale, RoundingMode.HALF_UP);
    }

    /** As {@link BigDecimal#setScale}, but never in more time than the digits of the value and of the result need. */
    static BigDecimal rescale(BigDecimal value, long scale, RoundingMode mode) {
        long wholeDigits = value.signum() == 0 ? 0 : (long) value.precision() - value.scale();
        if (wholeDigits > MAX_DIGITS || Math.abs((double) scale) > MAX_DIGITS) {
            throw new BadValueException("a decimal cannot have more than " + MAX_DIGITS + " digits");
        }
        boolean vanishes = value.signum() == 0 || wholeDigits + scale < -1;
        BigDecimal roundsAlike = vanishes ? BigDecimal.valueOf(value.signum(), (int) scale + 2) : value;
        return roundsAlike.setScale((int) scale, mode);
    }
}
