package dev.mtt.processor.ddl;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A primary key, unique key or other index. Others are kept because their names bear on those of later keys. */
final class Key {
    enum Kind {
        PRIMARY,
        UNIQUE,
        OTHER
    }

    record Part(TableColumn column, boolean descending) {}

    String name;
    Kind kind;
    final List<Part> parts;

    /** The columns' names when it was made, from which PostgreSQL names its copies. */
    String stem;

    /** False for one made by CREATE INDEX. */
    boolean isConstraint = true;

    /** The key of the partitioned table that it belongs to, if any. */
    @Nullable
    Key parent;

    Key(String name, Kind kind, List<Part> parts) {
        this.name = name;
        this.kind = kind;
        this.parts = new ArrayList<>(parts);
        this.stem = String.join("_", columnNames());
    }

    List<String> columnNames() {
        return parts.stream().map(part -> part.column().name()).toList();
    }
}
