package dev.mtt.io;

import dev.mtt.runtime.BoundTransform;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.SchemaDriftException;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.TransformException;
import dev.mtt.runtime.function.BadValueException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The middle of a run: binds tables, hands their rows to the job in batches and in order, and counts. */
final class Intake {
    /** Enough for model calls to overlap, and few enough to stay in the processor's cache. */
    private static final int BATCH_ROWS = 512;
    /** Keeps a batch of very large rows from filling the heap. */
    private static final int BATCH_BYTES = 1 << 20;

    private final Dispatcher job;
    private final Sink sink;
    private final ObjLongConsumer<String> progress;
    private final DeclaredTables declared;
    private final Map<String, Counts> counts = new LinkedHashMap<>();
    private final Map<String, Written> written = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    private final List<Row> batch = new ArrayList<>(BATCH_ROWS);
    private final long[] batchLines = new long[BATCH_ROWS];
    private @Nullable Feed batchFeed;
    private long batchBytes;
    private long rowsRead;

    Intake(Dispatcher job, Sink sink, ObjLongConsumer<String> progress) {
        this.job = job;
        this.sink = sink;
        this.progress = progress;
        this.declared = new DeclaredTables(job);
    }

    DeclaredTables declared() {
        return declared;
    }

    void note(String note) {
        notes.add(note);
    }

    /** Binds a table in the layout that {@code origin} has from {@code line} on. */
    Feed open(TableSchema actual, Origin origin, long line) throws IOException {
        flush();
        try {
            return new Feed(actual, job.bind(actual), origin);
        } catch (SchemaDriftException e) {
            throw new SyncException(origin.at(line) + e.getMessage(), e);
        }
    }

    Summary finish() {
        flush();
        List<Summary.Table> tables = new ArrayList<>();
        counts.forEach((path, c) ->
                tables.add(new Summary.Table(path, c.in, c.out, c.skipped, c.routed, List.copyOf(c.outputs))));
        Map<String, Long> rows = new LinkedHashMap<>();
        written.forEach((path, table) -> rows.put(path, table.rows));
        return new Summary(tables, rows, List.copyOf(notes));
    }

    private void flush() {
        if (batchFeed != null && !batch.isEmpty()) {
            batchFeed.applyBatch();
            batch.clear();
            batchBytes = 0;
        }
    }

    private static final class Counts {
        final Set<String> outputs = new LinkedHashSet<>();
        long in;
        long out;
        long skipped;
        long routed;
    }

    private static final class Written {
        long rows;
    }

    private record Outlet(Consumer<Row> receiver, boolean holdsErrors, Written written) {}

    /** Takes the rows of one table in one layout. */
    final class Feed {
        private final String table;
        private final Probe probe;
        private final BoundTransform transform;
        private final Origin origin;
        private final Counts count;
        private final Map<String, Outlet> outlets = new LinkedHashMap<>();

        private final Set<String> usedColumns;
        private final boolean readsOnlyKey;

        private Feed(TableSchema actual, BoundTransform transform, Origin origin) throws IOException {
            this.table = actual.path();
            this.probe = new Probe(actual, transform);
            this.transform = transform;
            this.origin = origin;
            this.count = counts.computeIfAbsent(table, path -> new Counts());
            this.usedColumns = new HashSet<>(transform.readColumns());
            this.readsOnlyKey = actual.primaryKey().containsAll(usedColumns);
            for (TableSchema output : transform.outputSchemas()) {
                usedColumns.addAll(transform.copiedColumns(output.path()).values());
                Written rows = written.computeIfAbsent(output.path(), path -> new Written());
                boolean holdsErrors = job.errorTables().contains(output.path());
                outlets.put(output.path(), new Outlet(sink.open(output), holdsErrors, rows));
                count.outputs.add(output.path());
            }
        }

        /** Whether the job leaves the whole table out, so that its values need not be understood. */
        boolean isDropped() {
            return outlets.isEmpty();
        }

        /** Whether the job reads or copies a column. Dropping one is the way around a value that no type of ours holds. */
        boolean uses(String column) {
            return usedColumns.contains(column);
        }

        /** Counts a row of a dropped table. */
        void drop() {
            count.in++;
            if (++rowsRead % BATCH_ROWS == 0) {
                progress.accept(table, rowsRead);
            }
        }

        void add(RowKind kind, @Nullable Object[] values, Map<String, Object> metadata, long line) {
            if (batchFeed != this) {
                flush();
                batchFeed = this;
            }
            Row row = Row.of(table, kind, values);
            batchLines[batch.size()] = line;
            batch.add(metadata.isEmpty() ? row : row.withMetadata(metadata));
            for (Object value : values) {
                batchBytes += RoughSize.of(value);
            }
            if (batch.size() == BATCH_ROWS || batchBytes > BATCH_BYTES) {
                flush();
            }
        }

        /**
         * Adds a change that came without the row's old values. If a filter on values drops it, the row may have gone
         * out earlier and would never be taken back, so the record is a bad one.
         */
        void addWithoutOldValues(RowKind kind, @Nullable Object[] values, Map<String, Object> metadata, long line) {
            flush();
            long settled = count.out + count.skipped + count.routed;
            add(kind, values, metadata, line);
            flush();
            if (!readsOnlyKey && settled == count.out + count.skipped + count.routed && probe.dropsInsert(values)) {
                // Rejecting it counts it again.
                count.in--;
                rowsRead--;
                throw new BadRecord(
                        "The job filters this change out, but it lacks the row's old values, so the row might"
                                + " stay downstream for ever. Give the table REPLICA IDENTITY FULL.");
            }
        }

        /** Leaves a record that could not be read to the job's error policy. */
        void reject(String recordText, BadRecord fault, long line) {
            flush();
            String message = origin.at(line) + fault.getMessage();
            Row nothing = Row.of(table, RowKind.INSERT);
            BadValueException forErrorTable = new BadValueException(List.of(new BadValueException.Violation(
                    Objects.requireNonNullElse(fault.column(), ""), origin.at(line) + fault.withoutData())));
            long skippedBefore = job.skippedRows();
            try {
                transform.reject(
                        recordText,
                        new TransformException(message, nothing, fault.column(), forErrorTable),
                        this::emit);
            } catch (TransformException e) {
                throw new SyncException(message, e);
            }
            counted(1, skippedBefore);
        }

        /** Passes a TRUNCATE on where the sink can hold one, and where it would not empty other tables' rows too. */
        void truncate(long line) throws IOException {
            flush();
            for (Map.Entry<String, Outlet> outlet : outlets.entrySet()) {
                String output = outlet.getKey();
                if (outlet.getValue().holdsErrors()) {
                    continue;
                }
                String lost = origin.at(line) + "The TRUNCATE of " + table + " was not written, because ";
                if (!declared.feedsAlone(table, output) || isFedByAnother(output)) {
                    note(lost + output + " holds the rows of other tables too.");
                } else if (probe.keepsHistory(output)) {
                    note(lost + "the job does not pass deletes on to " + output + ".");
                } else if (!sink.truncate(output)) {
                    note(lost + "only the debezium format can hold one.");
                }
            }
        }

        private boolean isFedByAnother(String output) {
            return counts.values().stream().anyMatch(other -> other != count && other.outputs.contains(output));
        }

        private void applyBatch() {
            long skippedBefore = job.skippedRows();
            try {
                transform.applyAll(batch, this::emit);
            } catch (TransformException e) {
                throw new SyncException(origin.at(lineOf(e.row())) + e.getMessage(), e);
            }
            counted(batch.size(), skippedBefore);
        }

        @SuppressWarnings("ReferenceEquality") // Equal rows can stand on different lines.
        private long lineOf(Row failed) {
            return IntStream.range(0, batch.size())
                    .filter(i -> batch.get(i) == failed)
                    .mapToLong(i -> batchLines[i])
                    .findFirst()
                    .orElse(Origin.NO_LINE);
        }

        private void counted(int rows, long skippedBefore) {
            count.in += rows;
            count.skipped += job.skippedRows() - skippedBefore;
            rowsRead += rows;
            progress.accept(table, rowsRead);
        }

        private void emit(Row row) {
            Outlet outlet = Objects.requireNonNull(outlets.get(row.table()), row.table());
            outlet.receiver().accept(row);
            outlet.written().rows++;
            if (outlet.holdsErrors()) {
                count.routed++;
            } else {
                count.out++;
            }
        }
    }
}
