package dev.mtt.flink;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Makes a DELETE of each UPDATE_BEFORE whose UPDATE_AFTER does not come, because a filter dropped it or its key is
 * another. Flink discards UPDATE_BEFORE on the way to an upsert sink, where the row would otherwise stay for ever.
 */
final class LoneRetractions extends AbstractStreamOperator<Row> implements OneInputStreamOperator<Row, Row> {
    private static final long serialVersionUID = 1L;
    private static final long WAIT_MILLIS = 500;

    private final PrimaryKeys keys;
    private final LinkedHashMap<String, Held> held = new LinkedHashMap<>();
    private boolean isTimerSet;

    private record Held(StreamRecord<Row> record, long until) {}

    LoneRetractions(TableSchema table) {
        keys = new PrimaryKeys(List.of(table));
    }

    @Override
    public void processElement(StreamRecord<Row> record) {
        Row row = record.getValue();
        if (row.kind() != RowKind.UPDATE_BEFORE && held.isEmpty()) {
            output.collect(record);
            return;
        }
        String key = keys.getKey(row);
        Held before = held.remove(key);
        if (before != null) {
            release(before, row.kind() == RowKind.UPDATE_AFTER ? RowKind.UPDATE_BEFORE : RowKind.DELETE);
        }
        if (row.kind() == RowKind.UPDATE_BEFORE) {
            held.put(
                    key,
                    new Held(record.copy(row), getProcessingTimeService().getCurrentProcessingTime() + WAIT_MILLIS));
            setTimer();
        } else {
            output.collect(record);
        }
    }

    private void release(Held before, RowKind kind) {
        Row row = before.record().getValue();
        output.collect(before.record().replace(row.with(row.table(), kind)));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer throws.
    private void setTimer() {
        if (!isTimerSet && !held.isEmpty()) {
            isTimerSet = true;
            getProcessingTimeService()
                    .registerTimer(held.values().iterator().next().until(), now -> {
                        isTimerSet = false;
                        deleteDue(now);
                        setTimer();
                    });
        }
    }

    private void deleteDue(long now) {
        for (Iterator<Held> oldestFirst = held.values().iterator(); oldestFirst.hasNext(); ) {
            Held before = oldestFirst.next();
            if (before.until() > now) {
                return;
            }
            oldestFirst.remove();
            release(before, RowKind.DELETE);
        }
    }

    /** Spares the operator any state. If an UPDATE_AFTER follows after all, it brings the row back. */
    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        deleteDue(Long.MAX_VALUE);
    }

    @Override
    public void finish() {
        deleteDue(Long.MAX_VALUE);
    }
}
