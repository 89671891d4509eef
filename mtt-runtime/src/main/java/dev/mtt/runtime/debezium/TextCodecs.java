package dev.mtt.runtime.debezium;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL types that a job has as strings, but that Debezium sends as arrays, numbers or booleans. */
final class TextCodecs {
    private static final Pattern SENT_TYPED =
            Pattern.compile("(?is)_.*|.*(?:\\[\\d*]|\\barray)|(?:bit|varbit|oid|vector|halfvec)\\b.*");
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("(?i)(?!null$)[^\\s\"\\\\{},]+");

    private TextCodecs() {}

    /** Gives {@code plain} for any other column. */
    static WireCodec of(WireCodec plain, Column compiled) {
        String declared = Objects.requireNonNullElse(compiled.sourceType(), "");
        if (compiled.type() != DataType.Simple.STRING
                || plain.type() == DataType.Simple.STRING
                || !SENT_TYPED.matcher(declared).matches()) {
            return plain;
        }
        boolean isVector = declared.toLowerCase(Locale.ROOT).contains("vec");
        return new WireCodec(DataType.Simple.STRING, raw -> text(Objects.requireNonNull(plain.decode(raw)), isVector));
    }

    /** A literal that PostgreSQL reads back. */
    private static String text(Object value, boolean isVector) {
        if (value instanceof Object[] array) {
            return Stream.of(array)
                    .map(TextCodecs::element)
                    .collect(Collectors.joining(",", isVector ? "[" : "{", isVector ? "]" : "}"));
        }
        if (value instanceof Boolean bit) {
            return bit ? "1" : "0";
        }
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    private static String element(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        String text = text(value, false);
        return NEEDS_NO_QUOTES.matcher(text).matches()
                ? text
                : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
