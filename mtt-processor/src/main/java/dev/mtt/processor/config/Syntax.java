package dev.mtt.processor.config;

import dev.mtt.processor.diagnostic.Position;
import java.util.List;

/** A value as it is written: nothing is substituted, joined or merged yet. */
sealed interface Syntax {
    /** A quoted string, a run of unquoted text, or the blanks between two parts of a value. */
    record Text(Node.Scalar scalar) implements Syntax {}

    /** An unquoted {@code ${name}} or {@code ${?name}}. */
    record Reference(String name, boolean optional, Position position) implements Syntax {}

    /** Values side by side on one line. */
    record Joined(List<Syntax> parts, Position position) implements Syntax {}

    /** Values in brackets. */
    record Items(List<Syntax> items, Position position) implements Syntax {}

    /** Fields in braces. A key may be repeated. */
    record Fields(List<Field> fields, Position position) implements Syntax {}

    /** A key and its value. The position is the key's. */
    record Field(String key, Position position, Syntax value) {}
}
