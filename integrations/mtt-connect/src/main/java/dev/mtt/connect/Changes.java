package dev.mtt.connect;

import dev.mtt.connect.InputTable.Result;
import dev.mtt.runtime.RowKind;
import java.util.Map;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Runs both images of a change event through the job, and makes one event of what is left. */
final class Changes {
    private static final String CREATE = "c";
    private static final String READ = "r";
    private static final String UPDATE = "u";
    private static final String DELETE = "d";
    private static final String TRUNCATE = "t";

    private final Catalog catalog;
    private final Tombstones tombstones;
    private final IncompleteChanges incomplete;

    Changes(Catalog catalog, Tombstones tombstones, IncompleteChanges incomplete) {
        this.catalog = catalog;
        this.tombstones = tombstones;
        this.incomplete = incomplete;
    }

    <R extends ConnectRecord<R>> @Nullable R apply(R record, Struct envelope, InputTable table) {
        Event<R> event = new Event<>(record, envelope, table);
        return switch (event.op()) {
            case CREATE, READ -> event.only(event.run(Envelope.AFTER, RowKind.INSERT));
            case UPDATE -> update(event);
            case DELETE -> delete(event);
            case TRUNCATE -> truncate(event);
            default ->
                throw new DataException(
                        "A change event of topic " + record.topic() + " has the unknown op \"" + event.op() + "\".");
        };
    }

    private <R extends ConnectRecord<R>> @Nullable R update(Event<R> event) {
        InputTable table = event.table();
        Result after = event.run(Envelope.AFTER, RowKind.UPDATE_AFTER);
        if (event.envelope().get(Envelope.BEFORE) == null) {
            if (after == null) {
                incomplete.dropped(table, event.image(Envelope.AFTER));
            }
            return event.only(after);
        }
        if (after != null && after.table().isErrors()) {
            return event.only(after);
        }
        Result before = event.run(Envelope.BEFORE, RowKind.UPDATE_BEFORE);
        if (before == null || before.table().isErrors()) {
            boolean enters = after != null
                    && after.kind() == RowKind.UPDATE_AFTER
                    && !table.passes(event.image(Envelope.BEFORE), RowKind.UPDATE_AFTER);
            return after != null && enters ? event.write(CREATE, after, null, after) : event.only(after);
        }
        if (after == null) {
            if (before.kind() != RowKind.UPDATE_BEFORE) {
                return event.only(before);
            }
            boolean leaves = !table.passes(event.image(Envelope.AFTER), RowKind.UPDATE_BEFORE);
            return leaves ? event.write(DELETE, before, before, null) : null;
        }
        after.table().requireOneKey(before, after);
        return event.write(UPDATE, after, before, after);
    }

    private <R extends ConnectRecord<R>> @Nullable R delete(Event<R> event) {
        Struct image = event.image(Envelope.BEFORE);
        Result result = event.run(Envelope.BEFORE, RowKind.DELETE);
        if ((result == null || result.table().isErrors())
                && IncompleteChanges.mayHoldOnlyKey(event.envelope(), event.table())) {
            incomplete.dropped(event.table(), image);
        }
        tombstones.expect(event.record(), result);
        return event.only(result);
    }

    private <R extends ConnectRecord<R>> @Nullable R truncate(Event<R> event) {
        InputTable table = event.table();
        OutputTable output = table.output().orElse(null);
        if (output == null || withholdsDeletes(table)) {
            return null;
        }
        if (catalog.isMerged(output.path().toString())) {
            throw new ConnectException(
                    "Table " + table.shape().table() + " was truncated, but the job merges it with others into "
                            + output.path()
                            + ", whose other rows must stay. Delete its rows there yourself, and set skipped.operations=t on the connector.");
        }
        return output.record(
                event.record(),
                null,
                output.envelope().write(event.envelope(), TRUNCATE, null, null),
                event.record().headers());
    }

    /** A job that keeps a history, by dropping deletes or making inserts of them, must not have it truncated. */
    private static boolean withholdsDeletes(InputTable table) {
        Struct blank = table.imageOf(null);
        if (!table.passes(blank, RowKind.DELETE)) {
            return table.passes(blank, RowKind.INSERT);
        }
        Result result = table.apply(blank, RowKind.DELETE, Map.of());
        return result != null && result.kind() != RowKind.DELETE;
    }

    private record Event<R extends ConnectRecord<R>>(R record, Struct envelope, InputTable table) {
        String op() {
            return String.valueOf(envelope.get(Envelope.OP));
        }

        Struct image(String name) {
            Struct image = envelope.getStruct(name);
            if (image == null) {
                throw new DataException("A change event of topic " + record.topic() + " has op \"" + op() + "\" and no "
                        + name + " image.");
            }
            return image;
        }

        @Nullable
        Result run(String name, RowKind kind) {
            table.key().check(image(name), record.key());
            return table.apply(image(name), kind, new EnvelopeMetadata(envelope));
        }

        /** The event for a lone row, by the kind that the job has left it with. */
        @Nullable
        R only(@Nullable Result result) {
            if (result == null) {
                return null;
            }
            return switch (result.kind()) {
                case INSERT -> write(op().equals(READ) ? READ : CREATE, result, null, result);
                case UPDATE_AFTER -> write(UPDATE, result, null, result);
                case UPDATE_BEFORE, DELETE -> write(DELETE, result, result, null);
            };
        }

        R write(String op, Result keyed, @Nullable Result before, @Nullable Result after) {
            OutputTable output = keyed.table();
            Struct value = output.envelope()
                    .write(envelope, op, before == null ? null : before.value(), after == null ? null : after.value());
            return output.record(record, output.key(keyed), value, KeyHeaders.of(record, table, keyed));
        }
    }
}
