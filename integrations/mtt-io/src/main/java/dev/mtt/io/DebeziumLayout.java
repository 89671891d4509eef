package dev.mtt.io;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.debezium.WireCodec;
import dev.mtt.runtime.debezium.WireType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The columns that a table's events have for now, and how to read each. */
final class DebeziumLayout {
    /** What Debezium sends for a large value that an update left alone, as text and as bytes. */
    private static final List<String> UNAVAILABLE =
            List.of("__debezium_unavailable_value", "X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==");

    private final @Nullable String schema;
    private final List<Field> fields;
    private final Map<String, Integer> positions = new HashMap<>();

    /** Reads a member that is not null. */
    @FunctionalInterface
    interface Decoder {
        @Nullable
        Object decode(JsonMember member);
    }

    /** The type of an {@code inferred} column is known only from its values. */
    private record Field(Column column, Decoder decoder, boolean inferred) {}

    private DebeziumLayout(@Nullable String schema, List<Field> fields) {
        this.schema = schema;
        this.fields = fields;
        fields.forEach(field -> positions.put(field.column().name(), positions.size()));
    }

    /**
     * The layout of an event.
     *
     * @param known the table as the job declares it, which gives the types where the event has no schema
     * @param announced the columns in the table's last schema change
     */
    static DebeziumLayout of(
            DebeziumEvent event,
            @Nullable List<JsonMember> image,
            TableSchema known,
            List<JsonMember> announced,
            @Nullable DebeziumLayout old) {
        Map<String, Column> declared = new HashMap<>();
        known.columns().forEach(column -> declared.put(column.name(), column));
        List<Field> fields = new ArrayList<>();
        String schema = event.schema();
        if (schema != null) {
            for (WireType.Member member : ConnectJson.rowType(schema).members()) {
                Column compiled = declared.get(member.name());
                WireCodec codec = WireCodec.of(member.type(), compiled, ZoneOffset.UTC);
                Column column =
                        compiled == null ? Column.of(member.name(), codec.type()) : compiled.withType(codec.type());
                fields.add(new Field(column, ConnectJson.decoder(member.type(), codec), false));
            }
            return new DebeziumLayout(schema, fields);
        }
        SchemalessValues values = new SchemalessValues(event.connector(), announced);
        for (String name : image == null
                ? known.columnNames()
                : image.stream().map(JsonMember::name).distinct().toList()) {
            Column compiled = declared.get(name);
            if (compiled != null) {
                Column column = values.current(compiled);
                fields.add(new Field(column, values.decoder(column), false));
            }
        }
        for (JsonMember member : image == null ? List.<JsonMember>of() : image) {
            if (declared.putIfAbsent(member.name(), Column.of(member.name(), DataType.Simple.NULL)) == null) {
                DataType type = likelyType(member, event, old == null ? null : old.typeOf(member.name()));
                ValueParser parser = ValueParser.of(type, ReadOptions.defaults());
                fields.add(new Field(Column.of(member.name(), type), value -> value.value(parser), true));
            }
        }
        return new DebeziumLayout(null, fields);
    }

    /** One type for an undeclared column in both images. */
    private static DataType likelyType(JsonMember member, DebeziumEvent event, @Nullable DataType earlier) {
        List<JsonMember> before = Objects.requireNonNullElse(event.before(), List.of());
        if (member.isNull() || member.likelyType(null) == DataType.Simple.BIGINT) {
            for (JsonMember old : before) {
                if (old.name().equals(member.name()) && !old.isNull()) {
                    return old.likelyType(earlier);
                }
            }
        }
        return member.likelyType(earlier);
    }

    private @Nullable DataType typeOf(String column) {
        Integer position = positions.get(column);
        return position == null ? null : fields.get(position).column().type();
    }

    List<Column> columns() {
        return fields.stream().map(Field::column).toList();
    }

    boolean fits(DebeziumEvent event, List<JsonMember> image) {
        if (schema != null || event.schema() != null) {
            return Objects.equals(schema, event.schema());
        }
        for (JsonMember member : image) {
            Integer position = positions.get(member.name());
            if (position == null) {
                return false;
            }
            DataType type = fields.get(position).column().type();
            if (fields.get(position).inferred()
                    && !likelyType(member, event, type).equals(type)) {
                return false;
            }
        }
        return image.size() == fields.size();
    }

    /** A column that the image leaves out is null, as it is in a before image that holds only the key. */
    @Nullable
    Object[] values(List<JsonMember> image, Predicate<String> isUsed) {
        @Nullable Object[] values = new Object[fields.size()];
        for (JsonMember member : image) {
            Integer position = positions.get(member.name());
            try {
                if (position == null) {
                    throw new BadRecord("The rest of the event does not have it.");
                }
                if (UNAVAILABLE.contains(member.text())) {
                    throw new BadRecord("PostgreSQL did not send the value. Give the table REPLICA IDENTITY FULL.");
                }
                values[position] =
                        member.isNull() ? null : fields.get(position).decoder().decode(member);
            } catch (BadRecord fault) {
                if (position == null || isUsed.test(member.name())) {
                    throw fault.in(member.name());
                }
            }
        }
        return values;
    }
}
