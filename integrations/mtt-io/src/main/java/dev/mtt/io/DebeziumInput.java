package dev.mtt.io;

import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a stream of Debezium events, and binds a table again whenever its events change shape. */
final class DebeziumInput {

    /** What Debezium fills a column with when PostgreSQL has logged only a deleted row's key. */
    private static final Pattern FILLER = Pattern.compile("|0(\\.0+)?|false|AA==|1970-01-01T00:00:00[.0]*Z|\\{}|\\[]");

    private final Intake intake;
    private final Origin origin;
    private final Map<String, Table> tables = new HashMap<>();
    /** The columns that the last schema change gave each table. */
    private final Map<String, List<JsonMember>> announced = new HashMap<>();

    DebeziumInput(Intake intake, String name) {
        this.intake = intake;
        this.origin = Origin.file(name);
    }

    /** A table in its current shape. */
    private record Table(DebeziumLayout layout, Intake.Feed feed, List<String> key) {}

    void read(Lines lines) throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            try {
                read(DebeziumEvent.parse(line), line, lines.number());
            } catch (BadRecord fault) {
                // The policy for bad records belongs to a table, and this record's table is not known.
                throw new SyncException(origin.at(lines.number()) + fault.getMessage());
            }
        }
    }

    private void read(DebeziumEvent event, String json, long line) throws IOException {
        if (event.isSchemaChange()) {
            announce(event);
            return;
        }
        if (event.isBookkeeping()) {
            return;
        }
        String op = event.op();
        String path = event.path();
        if (op == null || path == null) {
            throw new BadRecord(
                    "This is not a Debezium change event: it has no " + (op == null ? "op." : "source.table."));
        }
        List<JsonMember> image = event.after() != null ? event.after() : event.before();
        Table table = tables.get(path);
        if (table == null || (image != null && !table.layout().fits(event, image))) {
            table = bind(path, event, image, table, line);
            tables.put(path, table);
        }
        if (op.equals("t")) {
            table.feed().truncate(line);
            return;
        }
        try {
            addRows(event, op, table, line);
        } catch (BadRecord fault) {
            table.feed().reject(json, fault, line);
        }
    }

    private Table bind(
            String path, DebeziumEvent event, @Nullable List<JsonMember> image, @Nullable Table old, long line)
            throws IOException {
        DeclaredTables declared = intake.declared();
        TableSchema known = declared.at(path)
                .or(() -> declared.shard(path))
                .orElseGet(() -> TableSchema.of(path, List.of(), List.of()));
        DebeziumLayout layout = DebeziumLayout.of(
                event, image, known, announced.getOrDefault(path, List.of()), old == null ? null : old.layout());
        Intake.Feed feed = intake.open(known.withColumns(layout.columns()), origin, line);
        if (old == null && declared.at(path).isEmpty() && !feed.isDropped()) {
            intake.note("The job does not declare " + path + ", so only its rules by pattern applied to that table.");
        }
        return new Table(layout, feed, known.primaryKey());
    }

    private void announce(DebeziumEvent event) {
        String changes = event.text("tableChanges");
        for (JsonMember change : changes == null ? List.<JsonMember>of() : JsonMember.ofArray(changes)) {
            List<JsonMember> members = JsonMember.ofObject(change.text());
            String id = JsonMember.find(members, "id");
            String table = JsonMember.find(members, "table");
            String columns = table == null ? null : JsonMember.find(JsonMember.ofObject(table), "columns");
            if (id != null && columns != null) {
                // The id of a renamed table is its new name, a comma, and its old one.
                String path = id.split("\",\"", 2)[0].replace("\"", "");
                announced.put(path, JsonMember.ofArray(columns));
                tables.remove(path);
            }
        }
    }

    private static void addRows(DebeziumEvent event, String op, Table table, long line) {
        Intake.Feed feed = table.feed();
        if (feed.isDropped()) {
            feed.drop();
            return;
        }
        Map<String, Object> metadata = event.metadata();
        switch (op) {
            case "c", "r" -> feed.add(RowKind.INSERT, values(table, event.after(), "after"), metadata, line);
            case "d" -> {
                @Nullable Object[] before = values(table, event.before(), "before");
                if (mayHoldOnlyKey(event, table.key())) {
                    feed.addWithoutOldValues(RowKind.DELETE, before, metadata, line);
                } else {
                    feed.add(RowKind.DELETE, before, metadata, line);
                }
            }
            case "u" -> {
                // Both images are read first, so that a bad one does not leave half an update.
                @Nullable Object[] after = values(table, event.after(), "after");
                if (event.before() == null) {
                    feed.addWithoutOldValues(RowKind.UPDATE_AFTER, after, metadata, line);
                } else {
                    feed.add(RowKind.UPDATE_BEFORE, values(table, event.before(), "before"), metadata, line);
                    feed.add(RowKind.UPDATE_AFTER, after, metadata, line);
                }
            }
            default -> throw BadRecord.value(op, "is not one of Debezium's ops: c, r, u, d and t.");
        }
    }

    private static boolean mayHoldOnlyKey(DebeziumEvent delete, List<String> key) {
        return delete.connector().equals("postgresql")
                && Objects.requireNonNull(delete.before()).stream()
                        .allMatch(member -> key.contains(member.name())
                                || member.isNull()
                                || FILLER.matcher(member.text()).matches());
    }

    private static @Nullable Object[] values(Table table, @Nullable List<JsonMember> image, String name) {
        if (image == null) {
            throw new BadRecord("The event lacks its " + name + " image.");
        }
        return table.layout().values(image, table.feed()::uses);
    }
}
