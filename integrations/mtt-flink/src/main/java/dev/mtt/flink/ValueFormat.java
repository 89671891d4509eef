package dev.mtt.flink;

import dev.mtt.runtime.Row;
import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** How a value of each class is stored. Savepoints hold the ordinals, so new constants go at the end. */
enum ValueFormat {
    NULL(Void.class),
    STRING(String.class),
    BOOLEAN(Boolean.class),
    BYTE(Byte.class),
    SHORT(Short.class),
    INT(Integer.class),
    LONG(Long.class),
    FLOAT(Float.class),
    DOUBLE(Double.class),
    DECIMAL(BigDecimal.class),
    BYTES(byte[].class),
    DATE(LocalDate.class),
    TIME(LocalTime.class),
    TIMESTAMP(LocalDateTime.class),
    TIMESTAMP_TZ(OffsetDateTime.class),
    BUFFER(ByteBuffer.class),
    ARRAY(Object[].class),
    MAP(Map.class),
    ROW(Row.class),
    /** Only the element class of an array. */
    OBJECT(Object.class);

    private static final ValueFormat[] ALL = values();

    private final Class<?> javaClass;

    ValueFormat(Class<?> javaClass) {
        this.javaClass = javaClass;
    }

    static ValueFormat of(Class<?> type) {
        for (ValueFormat format : ALL) {
            if (format.javaClass.isAssignableFrom(type)) {
                return format;
            }
        }
        return OBJECT;
    }

    boolean holds(Object value) {
        return javaClass.isInstance(value);
    }

    @SuppressWarnings("EnumOrdinal") // A fixture guards the order.
    void writeCode(DataOutputView out) throws IOException {
        out.writeByte(ordinal());
    }

    static ValueFormat readCode(DataInputView in) throws IOException {
        int code = in.readUnsignedByte();
        if (code >= ALL.length) {
            throw new IOException("A stored row has a value of the unknown format " + code + ".");
        }
        return ALL[code];
    }

    void write(Object value, DataOutputView out) throws IOException {
        switch (this) {
            case STRING -> Bytes.writeString((String) value, out);
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case BYTE -> out.writeByte((Byte) value);
            case SHORT -> out.writeShort((Short) value);
            case INT -> out.writeInt((Integer) value);
            case LONG -> out.writeLong((Long) value);
            case FLOAT -> out.writeFloat((Float) value);
            case DOUBLE -> out.writeDouble((Double) value);
            case DECIMAL -> Bytes.writeDecimal((BigDecimal) value, out);
            case BYTES -> Bytes.writeBytes((byte[]) value, out);
            case DATE -> writeDate((LocalDate) value, out);
            case TIME -> out.writeLong(((LocalTime) value).toNanoOfDay());
            case TIMESTAMP -> writeTimestamp((LocalDateTime) value, out);
            case TIMESTAMP_TZ -> {
                writeTimestamp(((OffsetDateTime) value).toLocalDateTime(), out);
                out.writeInt(((OffsetDateTime) value).getOffset().getTotalSeconds());
            }
            case BUFFER -> Bytes.writeBytes(Bytes.remaining((ByteBuffer) value), out);
            case ARRAY -> writeArray((Object[]) value, out);
            case MAP -> writeMap((Map<?, ?>) value, out);
            case ROW -> writeRow((Row) value, out);
            case NULL, OBJECT ->
                throw new IOException(
                        "A row holds a " + value.getClass().getName() + ", which is not the class of any column type.");
        }
    }

    @Nullable
    Object read(DataInputView in) throws IOException {
        return switch (this) {
            case NULL, OBJECT -> null;
            case STRING -> Bytes.readString(in);
            case BOOLEAN -> in.readBoolean();
            case BYTE -> in.readByte();
            case SHORT -> in.readShort();
            case INT -> in.readInt();
            case LONG -> in.readLong();
            case FLOAT -> in.readFloat();
            case DOUBLE -> in.readDouble();
            case DECIMAL -> Bytes.readDecimal(in);
            case BYTES -> Bytes.readBytes(in);
            case DATE -> readDate(in);
            case TIME -> LocalTime.ofNanoOfDay(in.readLong());
            case TIMESTAMP -> readTimestamp(in);
            case TIMESTAMP_TZ -> readTimestamp(in).atOffset(ZoneOffset.ofTotalSeconds(in.readInt()));
            case BUFFER -> ByteBuffer.wrap(Bytes.readBytes(in));
            case ARRAY -> readArray(in);
            case MAP -> readMap(in);
            case ROW -> readRow(in);
        };
    }

    /** Writes a value that no schema describes, behind the code of its format. */
    static void writeAny(@Nullable Object value, DataOutputView out) throws IOException {
        ValueFormat format = value == null ? NULL : of(value.getClass());
        format.writeCode(out);
        if (value != null) {
            format.write(value, out);
        }
    }

    static @Nullable Object readAny(DataInputView in) throws IOException {
        return readCode(in).read(in);
    }

    private static void writeDate(LocalDate date, DataOutputView out) throws IOException {
        out.writeInt(date.getYear());
        out.writeByte(date.getMonthValue());
        out.writeByte(date.getDayOfMonth());
    }

    private static LocalDate readDate(DataInputView in) throws IOException {
        return LocalDate.of(in.readInt(), in.readByte(), in.readByte());
    }

    private static void writeTimestamp(LocalDateTime time, DataOutputView out) throws IOException {
        writeDate(time.toLocalDate(), out);
        out.writeLong(time.toLocalTime().toNanoOfDay());
    }

    private static LocalDateTime readTimestamp(DataInputView in) throws IOException {
        return readDate(in).atTime(LocalTime.ofNanoOfDay(in.readLong()));
    }

    private static void writeArray(@Nullable Object[] array, DataOutputView out) throws IOException {
        Class<?> element = array.getClass();
        do {
            element = element.getComponentType();
            of(element).writeCode(out);
        } while (of(element) == ARRAY);
        Bytes.writeCount(array.length, out);
        for (Object value : array) {
            writeAny(value, out);
        }
    }

    private static Class<?> readClass(DataInputView in) throws IOException {
        ValueFormat format = readCode(in);
        return format == ARRAY ? readClass(in).arrayType() : format.javaClass;
    }

    private static @Nullable Object[] readArray(DataInputView in) throws IOException {
        @Nullable Object[] array = (Object[]) Array.newInstance(readClass(in), Bytes.readCount(in));
        for (int i = 0; i < array.length; i++) {
            array[i] = readAny(in);
        }
        return array;
    }

    private static void writeMap(Map<?, ?> map, DataOutputView out) throws IOException {
        Bytes.writeCount(map.size(), out);
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            writeAny(entry.getKey(), out);
            writeAny(entry.getValue(), out);
        }
    }

    private static Map<?, ?> readMap(DataInputView in) throws IOException {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int left = Bytes.readCount(in); left > 0; left--) {
            map.put(readAny(in), readAny(in));
        }
        return map;
    }

    private static void writeRow(Row row, DataOutputView out) throws IOException {
        Bytes.writeString(row.table(), out);
        out.writeByte(Kinds.code(row.kind()));
        writeArray(row.toArray(), out);
    }

    private static Row readRow(DataInputView in) throws IOException {
        return Row.of(Bytes.readString(in), Kinds.of(in.readByte()), readArray(in));
    }
}
