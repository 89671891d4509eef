package dev.mtt.io;

import dev.mtt.runtime.DataType;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the values of one column from text. It throws {@link BadRecord} rather than guess or round. */
@FunctionalInterface
interface ValueParser {
    /** Blank text is null in every type but string and bytes. */
    @Nullable
    Object parse(String text);

    static ValueParser of(DataType type, ReadOptions options) {
        NumberParser numbers = new NumberParser(type, options.decimalComma());
        if (type instanceof DataType.Decimal decimal) {
            return text -> numbers.decimal(text, decimal);
        }
        if (!(type instanceof DataType.Simple simple)) {
            return JsonValues.parser(type, options);
        }
        return switch (simple) {
            case STRING -> text -> text;
            case BOOLEAN -> ValueParser::flag;
            case TINYINT -> text -> text.isBlank() ? null : (byte) numbers.whole(text, Byte.MAX_VALUE);
            case SMALLINT -> text -> text.isBlank() ? null : (short) numbers.whole(text, Short.MAX_VALUE);
            case INT -> text -> text.isBlank() ? null : (int) numbers.whole(text, Integer.MAX_VALUE);
            case BIGINT -> text -> text.isBlank() ? null : numbers.whole(text, Long.MAX_VALUE);
            case FLOAT, DOUBLE -> numbers::floating;
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> new TimeParser(simple, options.datePattern());
            case BYTES -> ValueParser::bytes;
            case FLOAT_VECTOR, FLOAT16_VECTOR, BFLOAT16_VECTOR, BINARY_VECTOR -> text -> ByteBuffer.wrap(bytes(text));
            case SPARSE_FLOAT_VECTOR -> JsonValues.parser(type, options);
            case NULL -> ValueParser::nothing;
        };
    }

    private static @Nullable Boolean flag(String text) {
        return switch (text) {
            case "true", "t", "yes", "1" -> true;
            case "false", "f", "no", "0" -> false;
            case "" -> null;
            default -> {
                String plain = text.strip().toLowerCase(Locale.ROOT);
                if (plain.equals(text)) {
                    throw BadRecord.value(text, "is not true or false.");
                }
                yield flag(plain);
            }
        };
    }

    private static byte[] bytes(String text) {
        try {
            // The second is how PostgreSQL exports bytes.
            return text.startsWith("\\x")
                    ? HexFormat.of().parseHex(text, 2, text.length())
                    : Base64.getDecoder().decode(text.strip());
        } catch (IllegalArgumentException e) {
            throw BadRecord.value(text, "is not Base64.");
        }
    }

    private static @Nullable Object nothing(String text) {
        if (!text.isBlank()) {
            throw BadRecord.value(text, "stands in a column that can only be null.");
        }
        return null;
    }
}
