package dev.mtt.seatunnel;

import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.SchemaDriftException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;

/** A job bound to all the upstream tables, as they are between two schema changes. Immutable. */
final class BoundJob {
    private final Dispatcher dispatcher;
    private final Map<String, BoundTable> tables;
    private final Map<String, CatalogTable> outputs = new LinkedHashMap<>();
    private final Map<String, Route> routes = new HashMap<>();
    private final @Nullable Route onlyRoute;

    private BoundJob(Dispatcher dispatcher, Map<String, BoundTable> tables, Collection<CatalogTable> published) {
        this.dispatcher = dispatcher;
        this.tables = tables;
        Map<String, CatalogTable> before = new HashMap<>();
        published.forEach(table -> before.put(Tables.path(table), table));
        Map<String, List<CatalogTable>> parts = new LinkedHashMap<>();
        for (BoundTable table : tables.values()) {
            table.outputs()
                    .forEach((path, part) -> parts.computeIfAbsent(path, unused -> new ArrayList<>())
                            .add(part));
        }
        parts.forEach((path, own) -> outputs.put(path, MergedTable.of(own, before.get(path))));
        tables.forEach((path, table) -> routes.put(path, new Route(table, outputs)));
        this.onlyRoute = routes.size() == 1 ? routes.values().iterator().next() : null;
    }

    /** The {@code published} tables are those that sinks have been told of already. Their columns keep their order. */
    static BoundJob of(Dispatcher dispatcher, List<CatalogTable> inputs, List<CatalogTable> published) {
        Map<String, BoundTable> tables = new LinkedHashMap<>();
        for (CatalogTable input : inputs) {
            BoundTable first = tables.computeIfAbsent(Tables.path(input), path -> BoundTable.of(dispatcher, input));
            if (!first.input().getSeaTunnelRowType().equals(input.getSeaTunnelRowType())) {
                throw new SchemaDriftException("Mtt reads two tables named " + first.path()
                        + " with different columns, and could not tell their rows apart. Rename one of them.");
            }
        }
        BoundJob job = new BoundJob(dispatcher, tables, published);
        if (job.outputs.isEmpty()) {
            throw new SchemaDriftException("The job drops every table that Mtt reads: " + tables.keySet()
                    + ". Check that plugin_input names the source that the job was compiled for.");
        }
        return job;
    }

    /** The job after one table has changed. */
    BoundJob with(BoundTable changed) {
        Map<String, BoundTable> all = new LinkedHashMap<>(tables);
        all.put(changed.path(), changed);
        return new BoundJob(dispatcher, all, outputs.values());
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    CatalogTable[] inputs() {
        return tables.values().stream().map(BoundTable::input).toArray(CatalogTable[]::new);
    }

    CatalogTable[] outputs() {
        return outputs.values().toArray(CatalogTable[]::new);
    }

    CatalogTable output(String path) {
        return Objects.requireNonNull(outputs.get(path), path);
    }

    boolean isMerged(String output) {
        return tables.values().stream()
                        .filter(table -> table.outputs().containsKey(output))
                        .count()
                > 1;
    }

    BoundTable table(String path) {
        return known(tables.get(path), path);
    }

    /** Sources of one table often leave its name out of their rows, so as in SeaTunnel it counts only among several. */
    Route route(@Nullable String tableId) {
        return onlyRoute != null ? onlyRoute : known(routes.get(tableId), tableId);
    }

    private static <T> T known(@Nullable T found, @Nullable String path) {
        if (found == null) {
            throw new SchemaDriftException("Table \"" + path + "\" is not among those that the source announced to Mtt"
                    + " when the job started. Restart the job to take it in.");
        }
        return found;
    }
}
