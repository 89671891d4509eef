package dev.mtt.runtime;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A table's name in parts. {@code toString()} joins those that are present with dots. */
public record TablePath(@Nullable String database, @Nullable String schema, String table) implements Serializable {
    /** Reads {@code table}, {@code database.table} or {@code database.schema.table}. Further dots stay in the table. */
    public static TablePath parse(String path) {
        String[] parts = path.split("\\.", 3);
        return new TablePath(
                parts.length > 1 ? parts[0] : null, parts.length > 2 ? parts[1] : null, parts[parts.length - 1]);
    }

    @Override
    public String toString() {
        return (database == null ? "" : database + ".") + (schema == null ? "" : schema + ".") + table;
    }
}
