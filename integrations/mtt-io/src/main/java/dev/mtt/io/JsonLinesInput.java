package dev.mtt.io;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads one table's JSON Lines. A key that the table does not declare is a new column, from that line on. */
final class JsonLinesInput {
    private static final int MOST_NEW_COLUMNS = 4_096;

    private final Intake intake;
    private final TableSchema declared;
    private final Origin origin;
    private final ReadOptions options;
    private final List<Column> columns;
    private JsonFields fields;
    private Intake.Feed feed;

    JsonLinesInput(Intake intake, TableSchema declared, Origin origin, ReadOptions options) throws IOException {
        this.intake = intake;
        this.declared = declared;
        this.origin = origin;
        this.options = options;
        this.columns = new ArrayList<>(declared.columns());
        this.fields = new JsonFields(columns, options);
        this.feed = intake.open(declared, origin, Origin.NO_LINE);
    }

    void read(Lines lines) throws IOException {
        String line = lines.next();
        if (line == null) {
            intake.note(origin.at(Origin.NO_LINE) + "The file is empty.");
        } else if (line.stripLeading().startsWith("[") || line.strip().equals("{")) {
            // No policy for bad records should skip its way through a whole file.
            throw new SyncException(origin.at(lines.number())
                    + "This is a JSON array or an indented document, not JSON Lines. Write one object on each line.");
        }
        for (; line != null; line = lines.next()) {
            try {
                readRecord(line, lines.number());
            } catch (BadRecord fault) {
                feed.reject(line, fault, lines.number());
            }
        }
    }

    private void readRecord(String json, long line) throws IOException {
        if (feed.isDropped()) {
            feed.drop();
            return;
        }
        List<JsonMember> members = JsonMember.ofObject(json);
        RowKind kind = RowKind.INSERT;
        Map<String, Column> added = null;
        boolean changed = false;
        for (int i = 0; i < members.size(); i++) {
            JsonMember member = members.get(i);
            int index = fields.indexOf(member, i);
            if (index == Names.ABSENT && member.name().equals(Kinds.COLUMN)) {
                kind = Kinds.parse(member.isNull() ? null : member.text());
                members.remove(i--);
            } else if (index == Names.ABSENT) {
                added = added == null ? new LinkedHashMap<>() : added;
                added.put(member.name(), Column.of(member.name(), member.likelyType(null)));
            } else if (index >= declared.columns().size()) {
                Column before = columns.get(index);
                columns.set(index, before.withType(member.likelyType(before.type())));
                changed |= !before.equals(columns.get(index));
            }
        }
        if (added != null || changed) {
            columns.addAll(added == null ? List.of() : added.values());
            rebind(line);
        }
        feed.add(
                kind,
                fields.values(
                        members,
                        options.missingAsNull() ? 0 : declared.columns().size()),
                Map.of(),
                line);
    }

    private void rebind(long line) throws IOException {
        if (columns.size() - declared.columns().size() > MOST_NEW_COLUMNS) {
            throw new SyncException(origin.at(line) + "The file has more than 4,096 keys that the job does not know.");
        }
        fields = new JsonFields(columns, options);
        feed = intake.open(declared.withColumns(columns), origin, line);
    }
}
