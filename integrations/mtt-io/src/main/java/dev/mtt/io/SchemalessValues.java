package dev.mtt.io;

import com.fasterxml.jackson.core.JsonToken;
import dev.mtt.io.DebeziumLayout.Decoder;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.debezium.WireCodec;
import dev.mtt.runtime.debezium.WireType;
import dev.mtt.runtime.debezium.WireType.Kind;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads events that have no schemas, from the declared column and how Debezium sends such a column by default. */
final class SchemalessValues {
    private static final String TIME = "io.debezium.time.";
    private static final int DIGITS_OF_MILLIS = 3;
    /** As milliseconds this is after the year 9999. */
    private static final long ONLY_MICROS = 260_000_000_000_000L;
    /** As milliseconds this is the year 2200, and as microseconds less than three months from the start of 1970. */
    private static final long ONLY_MILLIS = 7_300_000_000_000L;

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?|NAN");
    private static final WireType VARIABLE_SCALE =
            struct("io.debezium.data.VariableScaleDecimal", "scale", Kind.INT32, "value", Kind.BYTES);
    private static final WireType GEOMETRY =
            struct("io.debezium.data.geometry.Geometry", "wkb", Kind.BYTES, "srid", Kind.INT32);

    private final String connector;
    private final Map<String, List<JsonMember>> announced = new HashMap<>();

    SchemalessValues(String connector, List<JsonMember> announcedColumns) {
        this.connector = connector;
        for (JsonMember column : announcedColumns) {
            List<JsonMember> attributes = JsonMember.ofObject(column.text());
            announced.put(String.valueOf(JsonMember.find(attributes, "name")), attributes);
        }
    }

    /** The column with the scale that the last schema change gave it, on which the meaning of its numbers rests. */
    Column current(Column declared) {
        List<JsonMember> attributes = announced.get(declared.name());
        if (attributes == null) {
            return declared;
        }
        int length = attribute(attributes, "length");
        int scale = attribute(attributes, "scale");
        String typeName =
                String.valueOf(JsonMember.find(attributes, "typeName")).toLowerCase(Locale.ROOT);
        if (declared.type() instanceof DataType.Decimal decimal && typeName.matches("(dec|numeric).*")) {
            Column signed = declared.withSourceType(typeName);
            return scale == decimal.scale() ? signed : signed.withType(new DataType.Decimal(length, scale));
        }
        return isMySql() && typeName.equals("datetime") ? declared.withScale(length) : declared;
    }

    private static int attribute(List<JsonMember> attributes, String name) {
        String text = JsonMember.find(attributes, name);
        return text != null && text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
    }

    Decoder decoder(Column column) {
        ValueParser parser = ValueParser.of(column.type(), ReadOptions.defaults());
        Decoder plain = member -> member.value(parser);
        if (connector.equals(DebeziumFile.CONNECTOR)) {
            return plain;
        }
        String sourceType = Objects.requireNonNullElse(column.sourceType(), "").toLowerCase(Locale.ROOT);
        DataType type = column.type();
        if (type instanceof DataType.Decimal decimal) {
            return new Decimals(column, decimal, plain);
        }
        if (sourceType.matches("geometry.*|geography.*|(multi)?(point|linestring|polygon)")) {
            return either(JsonToken.START_OBJECT, wire(GEOMETRY, column), plain);
        }
        if (sourceType.startsWith("bit") && type == DataType.Simple.BYTES) {
            return wire(WireType.of(Kind.BYTES, "io.debezium.data.Bits"), column);
        }
        Decoder whole = plain;
        if (type == DataType.Simple.BOOLEAN) {
            whole = wire(WireType.of(Kind.INT16, ""), column);
        } else if (type == DataType.Simple.DATE) {
            whole = time("Date", column);
        } else if (type == DataType.Simple.TIME) {
            boolean millis = !isMySql() && column.scale() != null && column.scale() <= DIGITS_OF_MILLIS;
            whole = time(millis ? "Time" : "MicroTime", column);
        } else if (type == DataType.Simple.TIMESTAMP) {
            whole = timestamps(column);
        } else if (sourceType.startsWith("interval")) {
            whole = time("MicroDuration", column);
        }
        return either(JsonToken.VALUE_NUMBER_INT, whole, plain);
    }

    private Decoder timestamps(Column column) {
        Decoder millis = time("Timestamp", column);
        Decoder micros = time("MicroTimestamp", column);
        Integer scale = column.scale();
        if (scale != null) {
            return scale <= DIGITS_OF_MILLIS ? millis : micros;
        }
        if (connector.equals("postgresql") && column.sourceType() != null) {
            return micros;
        }
        return member -> {
            double size = Math.abs(Double.parseDouble(member.text()));
            if (size > ONLY_MILLIS && size < ONLY_MICROS) {
                throw ambiguous(member, "milliseconds or microseconds");
            }
            return (size < ONLY_MICROS ? millis : micros).decode(member);
        };
    }

    /** Decimals come as Base64 by default, and else as text or as numbers. */
    private static final class Decimals implements Decoder {
        private final boolean hasFraction;
        private final Decoder plain;
        private final Decoder base64;
        private final Decoder variable;
        private final Decoder negative;
        private @Nullable Decoder usual;

        Decimals(Column column, DataType.Decimal type, Decoder plain) {
            WireType int64 = WireType.of(Kind.INT64, "");
            boolean wraps = WireCodec.of(int64, column, ZoneOffset.UTC).type().equals(type);
            this.hasFraction = type.scale() > 0;
            this.plain = plain;
            this.base64 = wire(WireType.of(type), column);
            this.variable = wire(VARIABLE_SCALE, column);
            this.negative = wraps ? wire(int64, column) : plain;
        }

        @Override
        public @Nullable Object decode(JsonMember member) {
            String text = member.text();
            if (member.token() == JsonToken.START_OBJECT) {
                return variable.decode(member);
            }
            if (member.token() != JsonToken.VALUE_STRING) {
                return (member.token() == JsonToken.VALUE_NUMBER_INT && text.startsWith("-") ? negative : plain)
                        .decode(member);
            }
            if (!NUMBER.matcher(text).matches()) {
                usual = base64;
            } else if (text.length() % 4 != 0 || text.contains(".") || text.startsWith("-")) {
                usual = plain;
            } else if (usual == null && hasFraction) {
                // As text it would have its decimal places.
                usual = base64;
            } else if (usual == null) {
                throw ambiguous(member, "a number or Base64");
            }
            return usual.decode(member);
        }
    }

    private boolean isMySql() {
        return connector.equals("mysql") || connector.equals("mariadb");
    }

    private static Decoder either(JsonToken token, Decoder special, Decoder plain) {
        return member -> (member.token() == token ? special : plain).decode(member);
    }

    private static Decoder time(String name, Column column) {
        return wire(WireType.of(Kind.INT64, TIME + name), column);
    }

    private static Decoder wire(WireType type, Column column) {
        return ConnectJson.decoder(type, WireCodec.of(type, column, ZoneOffset.UTC));
    }

    private static WireType struct(String name, String first, Kind firstKind, String second, Kind secondKind) {
        return new WireType(
                Kind.STRUCT,
                name,
                Map.of(),
                List.of(
                        new WireType.Member(first, WireType.of(firstKind, "")),
                        new WireType.Member(second, WireType.of(secondKind, ""))));
    }

    private static BadRecord ambiguous(JsonMember member, String readings) {
        return BadRecord.value(
                member.text(),
                "could be " + readings + ". Have Debezium send schemas: value.converter.schemas.enable=true.");
    }
}
