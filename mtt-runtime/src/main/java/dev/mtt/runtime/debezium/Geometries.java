package dev.mtt.runtime.debezium;

import dev.mtt.runtime.DataType;
import dev.mtt.runtime.function.BadValueException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Debezium sends a geometry as a struct of its well-known binary and its SRID. As bytes it is MySQL's form, the SRID
 * and then the binary; as a string it is {@code SRID=4326;} and then the binary in hexadecimal, which PostGIS reads.
 */
final class Geometries {
    private static final Pattern TEXT = Pattern.compile("(?:SRID=(\\d{1,9});)?((?:\\p{XDigit}{2})++)");
    private static final int POINT_X = 5;

    private final List<String> fields;

    private Geometries(WireType wire) {
        fields = wire.members().stream().map(WireType.Member::name).toList();
    }

    static WireCodec codec(WireType wire, DataType type) {
        Geometries struct = new Geometries(wire);
        return type == DataType.Simple.BYTES
                ? new WireCodec(type, struct::toBytes, struct::fromBytes)
                : new WireCodec(type, struct::toText, struct::fromText);
    }

    private byte[] binary(Object raw) {
        return ScalarCodecs.toBytes(((List<?>) raw).get(fields.indexOf("wkb")));
    }

    private int srid(Object raw) {
        return ((List<?>) raw).get(fields.indexOf("srid")) instanceof Number srid ? srid.intValue() : 0;
    }

    private Object toBytes(Object raw) {
        byte[] binary = binary(raw);
        return ByteBuffer.allocate(Integer.BYTES + binary.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(srid(raw))
                .put(binary)
                .array();
    }

    private Object toText(Object raw) {
        int srid = srid(raw);
        return (srid == 0 ? "" : "SRID=" + srid + ";")
                + HexFormat.of().withUpperCase().formatHex(binary(raw));
    }

    private Object fromBytes(Object value) {
        byte[] bytes = (byte[]) value;
        if (bytes.length < Integer.BYTES) {
            throw notAGeometry();
        }
        int srid = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt();
        return struct(srid, Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length));
    }

    private Object fromText(Object value) {
        Matcher text = TEXT.matcher((String) value);
        if (!text.matches()) {
            throw notAGeometry();
        }
        return struct(
                text.group(1) == null ? 0 : Integer.parseInt(text.group(1)),
                HexFormat.of().parseHex(text.group(2)));
    }

    private List<?> struct(int srid, byte[] binary) {
        return fields.stream()
                .<@Nullable Object>map(field -> switch (field) {
                    case "wkb" -> binary;
                    case "srid" -> srid == 0 ? null : srid;
                    case "x" -> coordinate(binary, POINT_X);
                    case "y" -> coordinate(binary, POINT_X + Double.BYTES);
                    default -> null;
                })
                .toList();
    }

    private static double coordinate(byte[] point, int offset) {
        if (point.length < offset + Double.BYTES) {
            throw notAGeometry();
        }
        return ByteBuffer.wrap(point)
                .order(point[0] == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .getDouble(offset);
    }

    private static BadValueException notAGeometry() {
        return new BadValueException("the value is not a geometry");
    }
}
