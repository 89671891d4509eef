package dev.mtt.io;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.mtt.runtime.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers. Whole numbers and decimals are read exactly or refused. */
final class NumberParser {
    /** Longer text is refused, because {@link BigDecimal} reads it in quadratic time. */
    private static final int LONGEST = 2_000;

    private static final int DIGITS_IN_A_LONG = 18;
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final Pattern WITH_DECIMAL_COMMA =
            Pattern.compile("[-+]?(\\d+|\\d{1,3}([. \u00A0\u202F]\\d{3})+)(,\\d+)?([eE][-+]?\\d+)?");
    private static final Pattern GROUPING = Pattern.compile("[. \u00A0\u202F]");
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}\\.000");

    private final DataType type;
    private final boolean decimalComma;

    NumberParser(DataType type, boolean decimalComma) {
        this.type = type;
        this.decimalComma = decimalComma;
    }

    long whole(String text, long max) {
        long value = digits(text, -1);
        if (value == NOT_PLAIN) {
            value = spelledOut(text);
        }
        if (value > max || value < -max - 1) {
            throw tooLarge(text);
        }
        return value;
    }

    private long spelledOut(String text) {
        if (!decimalComma && MAYBE_THOUSANDS.matcher(text.strip()).matches()) {
            throw BadRecord.value(
                    text, "is ambiguous: its point may group thousands. If so, pass --decimal-comma; else drop it.");
        }
        BigDecimal number = exact(text).stripTrailingZeros();
        if (number.scale() > 0) {
            throw BadRecord.value(text, "is not a whole number, as " + type + " needs.");
        }
        try {
            return number.longValueExact();
        } catch (ArithmeticException e) {
            throw tooLarge(text);
        }
    }

    @Nullable
    BigDecimal decimal(String text, DataType.Decimal decimal) {
        if (text.isBlank()) {
            return null;
        }
        int point = text.indexOf(decimalComma ? ',' : '.');
        long digits = digits(text, point);
        BigDecimal number = digits == NOT_PLAIN
                ? exact(text).stripTrailingZeros()
                : BigDecimal.valueOf(digits, point < 0 ? 0 : text.length() - point - 1);
        if (number.signum() != 0
                && (long) number.precision() - number.scale() > decimal.precision() - decimal.scale()) {
            throw tooLarge(text);
        }
        if (number.scale() > decimal.scale() && number.stripTrailingZeros().scale() > decimal.scale()) {
            throw BadRecord.value(text, "has more decimal places than " + type + " holds.");
        }
        return number.setScale(decimal.scale(), RoundingMode.UNNECESSARY);
    }

    @Nullable
    Number floating(String text) {
        String plain = text.strip();
        if (plain.isEmpty()) {
            return null;
        }
        // Java would also take hexadecimal, and a type letter at the end.
        if (Character.isLetter(plain.charAt(plain.length() - 1)) || plain.indexOf('x') >= 0) {
            double value = switch (plain.toLowerCase(Locale.ROOT)) {
                case "nan" -> Double.NaN;
                case "infinity", "inf" -> Double.POSITIVE_INFINITY;
                case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
                default -> throw notANumber(text);
            };
            return type == DataType.Simple.FLOAT ? (Number) (float) value : (Number) value;
        }
        try {
            Number value = type == DataType.Simple.FLOAT
                    ? (Number) NumberInput.parseFloat(withPoint(plain), true)
                    : (Number) NumberInput.parseDouble(withPoint(plain), true);
            if (Double.isInfinite(value.doubleValue())) {
                throw tooLarge(text);
            }
            return value;
        } catch (NumberFormatException e) {
            throw notANumber(text);
        }
    }

    /** The quick way: the digits of a short number with at most a minus and a point, which is passed over. */
    private static long digits(String text, int point) {
        int start = text.charAt(0) == '-' ? 1 : 0;
        int count = text.length() - start - (point < 0 ? 0 : 1);
        if (count < 1 || count > DIGITS_IN_A_LONG) {
            return NOT_PLAIN;
        }
        long value = 0;
        for (int i = start; i < text.length(); i++) {
            int digit = text.charAt(i) - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (i != point) {
                return NOT_PLAIN;
            }
        }
        return start == 0 ? value : -value;
    }

    BigDecimal exact(String text) {
        try {
            return new BigDecimal(withPoint(text.strip()));
        } catch (NumberFormatException e) {
            throw notANumber(text);
        }
    }

    private String withPoint(String text) {
        if (text.length() > LONGEST) {
            throw tooLarge(text);
        }
        if (!decimalComma) {
            return text;
        }
        if (!WITH_DECIMAL_COMMA.matcher(text).matches()) {
            throw BadRecord.value(text, "is not a number with a decimal comma, such as 1.234,5.");
        }
        return GROUPING.matcher(text).replaceAll("").replace(',', '.');
    }

    private BadRecord tooLarge(String text) {
        return BadRecord.value(text, "is out of the range of " + type + ".");
    }

    private BadRecord notANumber(String text) {
        String advice = text.contains(",")
                ? " Write it without thousands separators or, if that is a decimal comma, pass --decimal-comma."
                : " Write digits alone, or leave it empty for null.";
        return BadRecord.value(text, "is not a number of type " + type + "." + advice);
    }
}
