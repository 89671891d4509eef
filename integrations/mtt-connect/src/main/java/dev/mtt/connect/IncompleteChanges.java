package dev.mtt.connect;

import dev.mtt.runtime.RowKind;
import java.util.Objects;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * Guards against losing a delete. Without a row's old values, a job that filters the change out cannot know whether
 * it once let the row through.
 */
final class IncompleteChanges {
    private final boolean drop;

    IncompleteChanges(boolean drop) {
        this.drop = drop;
    }

    /** Is told that nothing came of such a change, and throws if the missing values might have altered that. */
    void dropped(InputTable table, Struct image) {
        if (drop || table.output().isEmpty() || table.readsOnlyKey() || table.passes(image, RowKind.INSERT)) {
            return;
        }
        throw new ConnectException("The job filters rows of " + table.shape().table()
                + " by their values, but a delete or update came without the row's"
                + " old values, so the row might stay downstream for ever. On PostgreSQL, set REPLICA IDENTITY FULL on the table; and run the job before"
                + " anything that unwraps change events. To lose such changes instead, set "
                + Settings.INCOMPLETE_CHANGES + "=drop.");
    }

    /** Unless told otherwise, PostgreSQL logs only a deleted row's key, and Debezium fills in nulls, defaults and zeros. */
    static boolean mayHoldOnlyKey(Struct envelope, InputTable table) {
        if (!"postgresql".equals(Envelope.find(envelope.getStruct(Envelope.SOURCE), "connector"))) {
            return false;
        }
        Struct before = envelope.getStruct(Envelope.BEFORE);
        return before.schema().fields().stream()
                .allMatch(field -> table.key().columns().contains(field.name())
                        || isFiller(field, ConnectTypes.get(before, field)));
    }

    private static boolean isFiller(Field field, @Nullable Object value) {
        if (value == null || Objects.deepEquals(value, field.schema().defaultValue())) {
            return true;
        }
        if (field.schema().isOptional()) {
            return false;
        }
        Object raw = ConnectTypes.toRaw(field.schema(), value);
        if (raw instanceof String text) {
            // Only plain text is sure to be filled with the empty string.
            return text.isEmpty() || text.matches("0[.0]*") || field.schema().name() != null;
        }
        return raw instanceof Number number ? number.doubleValue() == 0 : !Objects.equals(raw, true);
    }
}
