package dev.mtt.connect;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.debezium.WireCodec;
import dev.mtt.runtime.debezium.WireType;
import dev.mtt.runtime.function.BadValueException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the rows of one output table as records: their topic, key and struct. */
final class OutputTable {
    private static final Logger LOG = LoggerFactory.getLogger(OutputTable.class);

    private final TablePath path;
    private final boolean isErrors;
    private final String topic;
    private final InputKey inputKey;
    private final Source[] sources;
    private final Schema valueSchema;
    private final Field[] valueFields;
    private final int[] keyColumns;
    private final @Nullable Schema keySchema;
    private final boolean leavesKeyAlone;
    private final @Nullable EnvelopeWriter envelope;

    /** Where an output field's value comes from. */
    private sealed interface Source {
        Schema schema(boolean optional);

        @Nullable
        Object value(Row row, Struct input);
    }

    private record Copied(Field field) implements Source {
        @Override
        public Schema schema(boolean optional) {
            return ConnectTypes.withoutDefault(field.schema());
        }

        @Override
        public @Nullable Object value(Row row, Struct input) {
            return ConnectTypes.get(input, field);
        }
    }

    /** Has the plain wire type of its values: a masked UUID or enum is no longer one. */
    private record Computed(int index, String name, WireType wire, WireCodec codec, Schema schema) implements Source {
        @Override
        public Schema schema(boolean optional) {
            return optional || !schema.type().isPrimitive() ? schema : ConnectTypes.schema(wire, false);
        }

        @Override
        public @Nullable Object value(Row row, Struct input) {
            try {
                return ConnectTypes.fromRaw(schema, codec.encode(row.get(index)));
            } catch (BadValueException e) {
                throw new DataException(
                        "Cannot write column \"" + name + "\" of " + row.table() + ": " + e.getMessage() + ".", e);
            }
        }
    }

    OutputTable(
            Shape shape,
            InputKey inputKey,
            TableSchema whole,
            Map<String, String> copied,
            boolean isErrors,
            ZoneId zone) {
        this.inputKey = inputKey;
        this.isErrors = isErrors;
        path = whole.tablePath();
        topic = Topics.renamed(shape.topic(), shape.table(), path);
        List<Column> columns = whole.columns();
        // A copy of a column that the record lacks is left out.
        int[] present = IntStream.range(0, columns.size())
                .filter(i -> !copied.containsKey(columns.get(i).name())
                        || shape.image().field(copied.get(columns.get(i).name())) != null)
                .toArray();
        TableSchema table =
                whole.withColumns(IntStream.of(present).mapToObj(columns::get).toList());
        sources = IntStream.of(present)
                .mapToObj(
                        i -> source(i, columns.get(i), copied.get(columns.get(i).name()), shape, zone))
                .toArray(Source[]::new);
        valueSchema = struct(shape, shape.image(), table, IntStream.range(0, sources.length), true);
        valueFields = valueSchema.fields().toArray(Field[]::new);
        List<String> key = isErrors || shape.key() == null || inputKey.isKept() ? List.of() : keyOf(table, inputKey);
        keyColumns = key.stream().mapToInt(table::indexOf).toArray();
        keySchema = shape.key() == null || key.isEmpty()
                ? null
                : inputKey.isBare() && key.size() == 1
                        ? sources[keyColumns[0]].schema(false)
                        : struct(shape, shape.key(), table, IntStream.of(keyColumns), false);
        leavesKeyAlone = inputKey.isKept()
                || (key.equals(inputKey.columns()) && key.stream().allMatch(name -> name.equals(copied.get(name))));
        envelope =
                shape.envelope() == null ? null : new EnvelopeWriter(shape, shape.envelope(), valueSchema, topic, path);
    }

    private static Source source(int index, Column column, @Nullable String origin, Shape shape, ZoneId zone) {
        if (origin != null) {
            return new Copied(shape.image().field(origin));
        }
        WireType wire = WireType.of(column.type());
        return new Computed(
                index, column.name(), wire, WireCodec.of(wire, column, zone), ConnectTypes.schema(wire, true));
    }

    /** A job whose tables declare no primary key still has the record's, if its columns come out under their names. */
    private static List<String> keyOf(TableSchema table, InputKey input) {
        if (!table.primaryKey().isEmpty()) {
            return table.primaryKey();
        }
        if (table.columnNames().containsAll(input.columns())) {
            return input.columns();
        }
        LOG.warn(
                "Records of {} come out without a key, because the job does not keep the key {}.",
                table.path(),
                input.columns());
        return List.of();
    }

    private Schema struct(Shape shape, Schema original, TableSchema table, IntStream columns, boolean optionalFields) {
        SchemaBuilder struct = SchemaBuilder.struct();
        if (original.type() == Schema.Type.STRUCT) {
            struct.name(Topics.schemaName(original.name(), shape.topic(), topic));
        }
        columns.forEach(i -> struct.field(table.columns().get(i).name(), sources[i].schema(optionalFields)));
        return (original.isOptional() ? struct.optional() : struct).build();
    }

    TablePath path() {
        return path;
    }

    boolean isErrors() {
        return isErrors;
    }

    boolean leavesKeyAlone() {
        return leavesKeyAlone;
    }

    EnvelopeWriter envelope() {
        return Objects.requireNonNull(envelope);
    }

    @Nullable
    Schema keySchema() {
        return keySchema;
    }

    Struct value(Row row, Struct input) {
        Struct value = new Struct(valueSchema);
        for (int i = 0; i < sources.length; i++) {
            value.put(valueFields[i], sources[i].value(row, input));
        }
        return value;
    }

    @Nullable
    Object key(InputTable.Result result) {
        if (keySchema == null) {
            return null;
        }
        if (inputKey.isBare() && keyColumns.length == 1) {
            return sources[keyColumns[0]].value(result.row(), result.input());
        }
        Struct key = new Struct(keySchema);
        for (Field field : keySchema.fields()) {
            key.put(field, sources[keyColumns[field.index()]].value(result.row(), result.input()));
        }
        return key;
    }

    /** Debezium sends a change of key as a delete and a create, so only the job can give an update two keys. */
    void requireOneKey(InputTable.Result before, InputTable.Result after) {
        for (int column : keyColumns) {
            if (sources[column] instanceof Computed key
                    && !Objects.deepEquals(
                            before.row().get(key.index()), after.row().get(key.index()))) {
                throw new ConnectException(
                        "The job gives the old and the new row of an update different values in the key column \""
                                + key.name() + "\" of " + path
                                + ", so the old row would stay downstream. Compute it from the"
                                + " source's key alone, with a function that always gives the same result.");
            }
        }
    }

    /** The record that replaces {@code original}, with the key that {@link #key} gave. */
    <R extends ConnectRecord<R>> R record(
            R original, @Nullable Object key, @Nullable Struct value, Iterable<Header> headers) {
        boolean kept = inputKey.isKept();
        return original.newRecord(
                topic,
                original.kafkaPartition(),
                kept ? original.keySchema() : key == null ? null : keySchema,
                kept ? original.key() : key,
                value == null ? null : value.schema(),
                value,
                original.timestamp(),
                headers);
    }
}
