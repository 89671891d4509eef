package dev.mtt.runtime.function;

import dev.mtt.runtime.DataType;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.support.NeverFails;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts what a JSON path found to a column's type. */
public final class JsonValues {
    /** Beyond this, a few characters of text would stand for a number that takes very long to work with. */
    private static final int LONGEST_DECIMAL = 1000;

    private static final double LONG_RANGE = 0x1p63;

    private JsonValues() {}

    /** Whether JSON has a spelling for values of the type. */
    public static boolean canConvertTo(DataType type) {
        if (type instanceof DataType.ArrayOf array) {
            return canConvertTo(array.element());
        }
        if (type instanceof DataType.MapOf map) {
            return canConvertTo(map.key()) && canConvertTo(map.value());
        }
        if (type instanceof DataType.RowOf row) {
            return row.members().stream().map(DataType.Member::type).allMatch(JsonValues::canConvertTo);
        }
        return type.javaClass() != ByteBuffer.class && type != DataType.Simple.SPARSE_FLOAT_VECTOR;
    }

    public static Object convert(Object found, DataType type) {
        if (found instanceof JsonPaths.Unreadable unreadable) {
            throw new BadValueException(unreadable.reason());
        }
        try {
            return type instanceof DataType.Simple simple ? scalar(found, simple) : composite(found, type);
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw unfit(found, type);
        }
    }

    /** For {@code column_error_handle_way = SKIP}. */
    @NeverFails
    public static @Nullable Object convertOrNull(Object found, DataType type) {
        try {
            return found instanceof JsonPaths.Unreadable ? null : convert(found, type);
        } catch (BadValueException e) {
            return null;
        }
    }

    private static Object scalar(Object value, DataType.Simple type) {
        return switch (type) {
            case STRING -> text(value);
            case BOOLEAN -> value instanceof Boolean ? value : Boolean.valueOf(word(value));
            case TINYINT -> Byte.valueOf(word(value));
            case SMALLINT -> Short.valueOf(word(value));
            case INT -> value instanceof Integer ? value : Integer.valueOf(Math.toIntExact(whole(value)));
            case BIGINT -> Long.valueOf(whole(value));
            case FLOAT -> finite(value, value instanceof Number n ? n.floatValue() : Float.parseFloat(word(value)));
            case DOUBLE -> finite(value, value instanceof Number n ? n.doubleValue() : Double.parseDouble(word(value)));
            case BYTES -> bytes(value);
            case DATE -> TemporalText.date(word(value));
            case TIME -> TemporalText.time(word(value));
            case TIMESTAMP -> TemporalText.timestamp(word(value));
            case TIMESTAMP_TZ -> TemporalText.timestampWithOffset(word(value));
            default -> throw unfit(value, type);
        };
    }

    private static Object composite(Object value, DataType type) {
        if (type instanceof DataType.Decimal) {
            return decimal(value);
        }
        if (type instanceof DataType.ArrayOf array && value instanceof List<?> items) {
            @Nullable
            Object[] converted =
                    Arrays.copyOf(new Object[0], items.size(), array.javaClass().asSubclass(Object[].class));
            Arrays.setAll(converted, i -> part(items.get(i), array.element()));
            return converted;
        }
        if (type instanceof DataType.MapOf map && value instanceof Map<?, ?> members) {
            Map<Object, @Nullable Object> converted = new LinkedHashMap<>();
            members.forEach((key, member) -> converted.put(convert(key, map.key()), part(member, map.value())));
            if (converted.size() == members.size()) {
                return converted;
            }
        }
        if (type instanceof DataType.RowOf row && isContainer(value)) {
            @Nullable Object[] converted = new Object[row.members().size()];
            Arrays.setAll(converted, i -> member(value, i, row.members().get(i)));
            return Row.of("", RowKind.INSERT, converted);
        }
        throw unfit(value, type);
    }

    private static @Nullable Object member(Object container, int position, DataType.Member member) {
        if (container instanceof List<?> items) {
            return position < items.size() ? part(items.get(position), member.type()) : null;
        }
        return part(((Map<?, ?>) container).get(member.name()), member.type());
    }

    private static @Nullable Object part(@Nullable Object value, DataType type) {
        return value == null ? null : convert(value, type);
    }

    private static boolean isContainer(Object value) {
        return value instanceof Map || value instanceof List;
    }

    private static String text(Object value) {
        if (value instanceof String text) {
            return text;
        }
        return value instanceof Number || value instanceof Boolean ? value.toString() : Json.text(value);
    }

    private static String word(Object value) {
        return text(value).trim();
    }

    /** A number loses its fraction, but text must be whole. */
    private static long whole(Object value) {
        if (value instanceof Integer || value instanceof Long) {
            return ((Number) value).longValue();
        }
        if (value instanceof Double number && Math.abs(number) < LONG_RANGE) {
            return number.longValue();
        }
        return value instanceof Number ? decimal(value).toBigInteger().longValueExact() : Long.parseLong(word(value));
    }

    private static BigDecimal decimal(Object value) {
        String text = word(value);
        if (text.length() <= LONGEST_DECIMAL) {
            BigDecimal number = new BigDecimal(text);
            if (Math.abs((long) number.scale()) <= LONGEST_DECIMAL) {
                return number;
            }
        }
        throw new ArithmeticException();
    }

    private static Number finite(Object value, Number converted) {
        if (Double.isInfinite(converted.doubleValue()) && !word(value).endsWith("Infinity")) {
            throw new ArithmeticException();
        }
        return converted;
    }

    private static byte[] bytes(Object value) {
        if (value instanceof String text) {
            return Base64.getDecoder()
                    .decode(text.replace("\r", "").replace("\n", "").trim());
        }
        throw unfit(value, DataType.Simple.BYTES);
    }

    private static BadValueException unfit(Object value, DataType type) {
        return Casts.failure(isContainer(value) ? Json.text(value) : value, type.toString());
    }
}
