package dev.mtt.processor.config;

import dev.mtt.processor.diagnostic.Position;
import java.util.List;

/** A value in a job file. */
public sealed interface Node {
    Position position();

    /**
     * A string, number, boolean or null.
     *
     * @param text the value with variables filled in; one that has no value stays as {@code ${name}}
     * @param template the value with only the file's own substitutions made, so without build-time variables and
     *     defaults. A secret is read from this.
     */
    record Scalar(String text, String template, Kind kind, Position position) implements Node {
        /** Where the character at this offset of the text stands in the file, as nearly as can be told. */
        public Position positionAt(int offset) {
            return position;
        }
    }

    /** A list. */
    record Items(List<Node> items, Position position) implements Node {}

    /** An object, in written order. */
    record Entries(List<Entry> entries, Position position) implements Node {}

    /** One key of an object. The position is the key's. */
    record Entry(String key, Position position, Node value) {}

    /** How a scalar was written. */
    enum Kind {
        STRING,
        NUMBER,
        BOOLEAN,
        NULL
    }
}
