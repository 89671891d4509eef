package dev.mtt.processor.ddl;

import java.util.ArrayList;
import java.util.List;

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

    Key(String name, Kind kind, List<Part> parts) {
        this.name = name;
        this.kind = kind;
        this.parts = new ArrayList<>(parts);
    }

    List<String> columnNames() {
        return parts.stream().map(part -> part.column().name()).toList();
    }
}
