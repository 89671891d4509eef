package dev.mtt.processor.schema;

import dev.mtt.processor.diagnostic.Position;
import dev.mtt.runtime.TablePath;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One table, set of tables or query that a source's options ask for. */
public sealed interface TableRequest {
    Position position();

    /** A table by name. Parts that the options leave out are filled in where they can be. */
    record Named(TablePath path, Position position) implements TableRequest {}

    /** Every table whose path is accepted. */
    record Matching(Predicate<TablePath> accepts, Position position) implements TableRequest {}

    /**
     * The result of a query.
     *
     * @param sql the query to run
     * @param key what a snapshot files it under: the query as written, so without variables' values
     * @param path its {@code table_path}, if it has one
     */
    record Query(String sql, String key, @Nullable TablePath path, Position position) implements TableRequest {}
}
