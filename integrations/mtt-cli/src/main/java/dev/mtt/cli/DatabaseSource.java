package dev.mtt.cli;

import dev.mtt.io.Database;
import dev.mtt.io.Source;
import dev.mtt.io.SyncException;
import dev.mtt.processor.config.Block;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.schema.Snapshot;
import dev.mtt.processor.schema.TableRequest;
import dev.mtt.processor.schema.TableSelection;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What one Jdbc or change-data source of a job selects in a live database. */
final class DatabaseSource {
    private static final TablePath NAMELESS = new TablePath("default", "default", "default");

    private final Block source;
    private final Database database;
    private final Function<Located<String>, String> withVariables;

    /** A table, or the result of a query. */
    private record Selected(TablePath path, TableRequest request) {}

    DatabaseSource(Block source, Database database, Function<Located<String>, String> withVariables) {
        this.source = source;
        this.database = database;
        this.withVariables = withVariables;
    }

    static boolean isJdbc(Block source) {
        return source.plugin().equalsIgnoreCase("Jdbc");
    }

    static boolean isDatabase(Block source) {
        return isJdbc(source) || source.plugin().toLowerCase(Locale.ROOT).endsWith("-cdc");
    }

    /** The selected tables as they are now. */
    List<Snapshot.Entry> describe() {
        return selected().stream().map(this::describe).toList();
    }

    /** The selected tables that exist, under the paths that the job was built with. */
    List<TableSchema> describeExisting(List<TablePath> built) {
        Set<TablePath> known = Set.copyOf(built);
        Set<TablePath> existing = Set.copyOf(database.tables());
        List<TableSchema> tables = new ArrayList<>();
        for (Selected selected : selected()) {
            TablePath path = asBuilt(selected, known);
            try {
                tables.add(describe(new Selected(path, selected.request())).table());
            } catch (SyncException e) {
                // A view is not listed, so only trying tells whether a name is gone.
                if (existing.contains(path) || selected.request() instanceof TableRequest.Query) {
                    throw e;
                }
            }
        }
        return tables;
    }

    /** The queries for the selected rows, under the paths that the job was built with. */
    List<Source.Query> queries(List<TablePath> built) {
        Set<TablePath> known = Set.copyOf(built);
        Optional<String> where = source.options()
                .find("where_condition")
                .map(option -> withVariables.apply(new Located<>(option.scalar().text(), option.position())))
                .filter(clause -> !clause.isBlank());
        List<Source.Query> queries = new ArrayList<>();
        for (Selected selected : selected()) {
            TablePath path = asBuilt(selected, known);
            String all = selected.request() instanceof TableRequest.Query query ? sql(query) : database.selectAll(path);
            queries.add(new Source.Query(
                    database,
                    path,
                    where.map(clause -> Database.filtered(all, clause)).orElse(all)));
        }
        return queries;
    }

    /** The build may have completed a name. Under another one, the table would miss its rules. */
    private static TablePath asBuilt(Selected selected, Set<TablePath> built) {
        if (built.contains(selected.path()) || selected.request() instanceof TableRequest.Matching) {
            return selected.path();
        }
        List<TablePath> namesakes = built.stream()
                .filter(path -> built.size() == 1
                        || path.table().equalsIgnoreCase(selected.path().table()))
                .toList();
        if (namesakes.size() != 1) {
            throw new JobException(
                    "UnknownTable",
                    selected.request().position(),
                    "This selects " + selected.path() + ", which the job was not built for. Give its full table_path.");
        }
        return namesakes.get(0);
    }

    private List<Selected> selected() {
        List<Selected> selected = new ArrayList<>();
        Set<TablePath> tables = new HashSet<>();
        List<TablePath> all = null;
        for (TableRequest request : new TableSelection(source).requests()) {
            Stream<TablePath> paths;
            if (request instanceof TableRequest.Query query) {
                TablePath path = query.path() != null
                        ? query.path()
                        : database.firstTableOf(sql(query)).orElse(NAMELESS);
                paths = Stream.of(path);
            } else if (request instanceof TableRequest.Matching matching) {
                all = all == null ? database.tables() : all;
                paths = all.stream().filter(matching.accepts());
            } else {
                paths = Stream.of(database.complete(((TableRequest.Named) request).path()));
            }
            // A table that two patterns match is read once.
            paths.filter(path -> tables.add(path) || request instanceof TableRequest.Query)
                    .forEach(path -> selected.add(new Selected(path, request)));
        }
        return selected;
    }

    private Snapshot.Entry describe(Selected selected) {
        if (!(selected.request() instanceof TableRequest.Query query)) {
            return new Snapshot.Entry(database.describe(selected.path()), null);
        }
        TableSchema result = database.describe(selected.path(), sql(query));
        List<String> key = query.path() == null ? List.of() : database.primaryKey(selected.path());
        boolean keepsKey = result.columnNames().containsAll(key);
        return new Snapshot.Entry(
                new TableSchema(
                        selected.path(), result.columns(), keepsKey ? key : List.of(), List.of(), List.of(), null),
                query.key());
    }

    private String sql(TableRequest.Query query) {
        return withVariables.apply(new Located<>(query.sql(), query.position()));
    }
}
