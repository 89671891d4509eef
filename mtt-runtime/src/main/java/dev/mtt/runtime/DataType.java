package dev.mtt.runtime;

import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The type of a column. {@code toString()} gives its spelling, such as {@code map<string,int>}. */
public sealed interface DataType extends Serializable {
    /** The class of the type's values. */
    Class<?> javaClass();

    /** Whether a column of this type may hold the value, looking inside arrays, maps and rows. */
    default boolean accepts(@Nullable Object value) {
        return value == null || javaClass().isInstance(value);
    }

    /** The types that take no parameters. */
    enum Simple implements DataType {
        STRING(String.class),
        BOOLEAN(Boolean.class),
        TINYINT(Byte.class),
        SMALLINT(Short.class),
        INT(Integer.class),
        BIGINT(Long.class),
        FLOAT(Float.class),
        DOUBLE(Double.class),
        BYTES(byte[].class),
        DATE(LocalDate.class),
        TIME(LocalTime.class),
        TIMESTAMP(LocalDateTime.class),
        TIMESTAMP_TZ(OffsetDateTime.class),
        NULL(Void.class),
        FLOAT_VECTOR(ByteBuffer.class),
        FLOAT16_VECTOR(ByteBuffer.class),
        BFLOAT16_VECTOR(ByteBuffer.class),
        BINARY_VECTOR(ByteBuffer.class),
        SPARSE_FLOAT_VECTOR(Map.class);

        private final Class<?> javaClass;

        Simple(Class<?> javaClass) {
            this.javaClass = javaClass;
        }

        @Override
        public Class<?> javaClass() {
            return javaClass;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** An exact number. */
    record Decimal(int precision, int scale) implements DataType {
        @Override
        public Class<?> javaClass() {
            return BigDecimal.class;
        }

        @Override
        public String toString() {
            return "decimal(" + precision + "," + scale + ")";
        }
    }

    /** Values are arrays of the element's class, such as {@code Integer[]}. */
    record ArrayOf(DataType element) implements DataType {
        @Override
        public Class<?> javaClass() {
            return element.javaClass().arrayType();
        }

        @Override
        public boolean accepts(@Nullable Object value) {
            return value == null
                    || (javaClass().isInstance(value)
                            && Arrays.stream((Object[]) value).allMatch(element::accepts));
        }

        @Override
        public String toString() {
            return "array<" + element + ">";
        }
    }

    /** Values are {@link Map}s. */
    record MapOf(DataType key, DataType value) implements DataType {
        @Override
        public Class<?> javaClass() {
            return Map.class;
        }

        @Override
        public boolean accepts(@Nullable Object candidate) {
            return candidate == null
                    || (candidate instanceof Map<?, ?> map
                            && map.keySet().stream().allMatch(key::accepts)
                            && map.values().stream().allMatch(value::accepts));
        }

        @Override
        public String toString() {
            return "map<" + key + "," + value + ">";
        }
    }

    /** Values are nested {@link Row}s, whose table and kind mean nothing. */
    record RowOf(List<Member> members) implements DataType {
        public RowOf {
            members = List.copyOf(members);
        }

        @Override
        public Class<?> javaClass() {
            return Row.class;
        }

        @Override
        public boolean accepts(@Nullable Object value) {
            return value == null
                    || (value instanceof Row row
                            && row.size() == members.size()
                            && IntStream.range(0, row.size())
                                    .allMatch(i -> members.get(i).type().accepts(row.get(i))));
        }

        @Override
        public String toString() {
            return members.stream().map(m -> m.name() + " " + m.type()).collect(Collectors.joining(",", "row<", ">"));
        }
    }

    /** One field of a nested row. */
    record Member(String name, DataType type) implements Serializable {}
}
