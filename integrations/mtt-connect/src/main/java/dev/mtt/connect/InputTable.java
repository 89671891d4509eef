package dev.mtt.connect;

import dev.mtt.runtime.BoundTransform;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.SchemaDriftException;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.TransformException;
import dev.mtt.runtime.debezium.WireCodec;
import dev.mtt.runtime.function.BadValueException;
import dev.mtt.runtime.support.ServiceException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** The job, bound to the rows of records of one {@link Shape}. */
final class InputTable {
    /** What Debezium sends for a large PostgreSQL value that an update has left alone. */
    private static final String UNAVAILABLE = "__debezium_unavailable_value";

    private static final byte[] UNAVAILABLE_BYTES = UNAVAILABLE.getBytes(StandardCharsets.UTF_8);

    private final Shape shape;
    private final String path;
    private final int width;
    private final InputKey key;
    private final MissingColumns missing;
    private final BoundTransform transform;
    private final Read[] reads;
    private final Map<String, OutputTable> outputs = new HashMap<>();

    private record Read(Field field, WireCodec codec) {}

    /** A row that the job has given out, and the struct that it came from. */
    record Result(OutputTable table, Row row, Struct input) {
        RowKind kind() {
            return row.kind();
        }

        Struct value() {
            return table.value(row, input);
        }
    }

    static InputTable bind(Shape shape, Catalog catalog, Settings settings) {
        SchemaDriftException first = null;
        for (TableSchema model : catalog.models(shape.table(), namesOf(shape))) {
            try {
                return new InputTable(shape, model, catalog, settings);
            } catch (SchemaDriftException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
        return new InputTable(shape, TableSchema.of(shape.table().toString(), List.of(), List.of()), catalog, settings);
    }

    private InputTable(Shape shape, TableSchema model, Catalog catalog, Settings settings) {
        this.shape = shape;
        path = shape.table().toString();
        key = InputKey.of(shape, model.primaryKey(), settings.keepsKeys());
        Map<String, Column> compiled =
                model.columns().stream().collect(Collectors.toMap(Column::name, column -> column));
        List<Read> all = shape.image().fields().stream()
                .map(field -> new Read(
                        field,
                        WireCodec.of(
                                ConnectTypes.wireType(field.schema()), compiled.get(field.name()), settings.zone())))
                .toList();
        missing = new MissingColumns(model, namesOf(shape));
        List<Column> columns = Stream.concat(
                        all.stream()
                                .map(read -> Column.of(
                                        read.field().name(), read.codec().type())),
                        missing.columns().stream())
                .toList();
        width = columns.size();
        transform = catalog.bind(TableSchema.of(path, columns, key.columns()).withPath(shape.table()));
        missing.judge(transform, settings.addedColumns());
        // The other columns are copied as they came, so even a value that MTT has no class for gets through.
        Set<String> needed = transform.readColumns();
        reads = all.stream()
                .filter(read -> needed.contains(read.field().name()))
                .toArray(Read[]::new);
        for (TableSchema output : transform.outputSchemas()) {
            boolean isErrors = catalog.isErrorTable(output.path());
            outputs.put(
                    output.path(),
                    new OutputTable(
                            shape, key, output, transform.copiedColumns(output.path()), isErrors, settings.zone()));
        }
    }

    private static Set<String> namesOf(Shape shape) {
        return shape.image().fields().stream().map(Field::name).collect(Collectors.toSet());
    }

    MissingColumns missing() {
        return missing;
    }

    Shape shape() {
        return shape;
    }

    InputKey key() {
        return key;
    }

    /** Where good rows come out, unless the job drops the table. */
    Optional<OutputTable> output() {
        return outputs.values().stream().filter(output -> !output.isErrors()).findAny();
    }

    /** Whether the key alone tells what the job does with a row. */
    boolean readsOnlyKey() {
        return Stream.of(reads)
                .allMatch(read -> key.columns().contains(read.field().name()));
    }

    /** Gives null if the job drops the row. */
    @Nullable
    Result apply(Struct image, RowKind kind, Map<String, Object> metadata) {
        @Nullable Object[] values = new Object[width];
        Row row = Row.of(path, kind, values).withMetadata(metadata);
        List<Row> results = new ArrayList<>(1);
        TransformException unreadable = decode(image, row, values);
        if (unreadable == null) {
            transform.apply(row, results::add);
        } else {
            transform.reject("", unreadable, results::add);
        }
        if (results.isEmpty()) {
            return null;
        }
        Row result = results.get(0);
        return new Result(Objects.requireNonNull(outputs.get(result.table())), result, image);
    }

    private @Nullable TransformException decode(Struct image, Row row, @Nullable Object[] values) {
        for (Read read : reads) {
            Field field = read.field();
            try {
                Object raw = ConnectTypes.toRaw(field.schema(), ConnectTypes.get(image, field));
                values[field.index()] = read.codec().decode(available(field, raw));
            } catch (BadValueException e) {
                return new TransformException(
                        "Cannot read column \"" + field.name() + "\" of " + path + ": " + e.getMessage() + ".",
                        row,
                        field.name(),
                        e);
            }
        }
        return null;
    }

    private @Nullable Object available(Field field, @Nullable Object raw) {
        Object first = raw instanceof List<?> list && list.size() == 1 ? list.get(0) : raw;
        boolean isPlaceholder = field.schema().type() == Schema.Type.BYTES
                ? ByteBuffer.wrap(UNAVAILABLE_BYTES).equals(raw instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : raw)
                : UNAVAILABLE.equals(first);
        if (isPlaceholder) {
            throw new ConnectException("The job reads column \"" + field.name() + "\" of " + path
                    + ", but PostgreSQL left its value out of this change. Set REPLICA IDENTITY FULL on the table.");
        }
        return raw;
    }

    /** A row that has this key and no other value. */
    Struct imageOf(@Nullable Object recordKey) {
        Struct image = new Struct(shape.image());
        if (recordKey != null) {
            key.writeInto(image, recordKey);
        }
        return image;
    }

    /** Whether a row would come out in the job's good table, had it this kind. Tells a rule on kinds from one on values. */
    boolean passes(Struct image, RowKind kind) {
        try {
            Result result = apply(image, kind, Map.of());
            return result != null && !result.table().isErrors();
        } catch (TransformException e) {
            if (e.getCause() instanceof ServiceException) {
                throw e;
            }
            return false;
        }
    }
}
