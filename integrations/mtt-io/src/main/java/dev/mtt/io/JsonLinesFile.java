package dev.mtt.io;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes one object for each row, with a member for the kind if the row is not an insert. */
class JsonLinesFile extends TableFile {
    private @Nullable JsonGenerator json;

    JsonLinesFile(String table, Path draft) {
        super(table, draft);
    }

    @Override
    RowWriter writer(TableSchema layout) {
        return row -> {
            json().writeStartObject();
            JsonValues.writeMembers(json(), row, layout.columns());
            if (row.kind() != RowKind.INSERT) {
                if (layout.indexOf(Kinds.COLUMN) >= 0) {
                    throw Kinds.columnIsTaken(table());
                }
                json().writeStringField(Kinds.COLUMN, row.kind().name());
            }
            endLine();
        };
    }

    final JsonGenerator json() {
        return Objects.requireNonNull(json);
    }

    final void endLine() throws IOException {
        json().writeEndObject();
        json().writeRaw('\n');
    }

    @Override
    final void attach(Writer text) throws IOException {
        json = JsonValues.generator(text);
    }

    @Override
    final void detach() throws IOException {
        json().close();
        json = null;
    }
}
