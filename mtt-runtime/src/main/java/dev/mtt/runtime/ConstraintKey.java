package dev.mtt.runtime;

import java.io.Serializable;
import java.util.List;

/** An index or constraint other than the primary key. */
public record ConstraintKey(String name, Kind kind, List<Part> parts) implements Serializable {
    public ConstraintKey {
        parts = List.copyOf(parts);
    }

    /** What the key is for. */
    public enum Kind {
        INDEX_KEY,
        UNIQUE_KEY,
        FOREIGN_KEY,
        VECTOR_INDEX_KEY
    }

    /** One column of the key. */
    public record Part(String column, boolean descending) implements Serializable {}
}
