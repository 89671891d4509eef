package dev.mtt.processor.schema;

import dev.mtt.processor.config.Block;
import dev.mtt.processor.config.Option;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.ddl.Database;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Problem;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Picks the tables of one Jdbc or change-data source out of the job's schema files. */
final class DatabaseSource {
    private static final String NAME_A_DATABASE =
            " The scripts name no database, so the source must: in database-names, in its table names or in its URL.";

    private final Block source;
    private final TableSelection selection;
    private final SchemaFiles files;
    private final Problems problems;
    private final KnownTables known;
    private final Map<String, Located<TableSchema>> chosen = new LinkedHashMap<>();

    DatabaseSource(Block source, TableSelection selection, SchemaFiles files, Problems problems) {
        this.source = source;
        this.selection = selection;
        this.files = files;
        this.problems = problems;
        this.known = new KnownTables(files, selection);
    }

    List<Located<TableSchema>> tables() {
        for (TableRequest request : selection.requests()) {
            if (request instanceof TableRequest.Named named) {
                known.find(named.path())
                        .ifPresentOrElse(entry -> take(entry, named.position()), () -> reportMissing(named));
            } else if (request instanceof TableRequest.Matching matching) {
                takeAll(matching);
            } else if (request instanceof TableRequest.Query query) {
                problems.attempt(() -> result(query)).ifPresent(table -> add(table, query.position()));
            }
        }
        source.options()
                .find("table-names-config")
                .map(Option::objects)
                .orElse(List.of())
                .forEach(this::overrideKey);
        return List.copyOf(chosen.values());
    }

    private void takeAll(TableRequest.Matching request) {
        List<Database.Entry> matches = known.all().stream()
                .filter(entry ->
                        entry.doubt() != null || !entry.table().columns().isEmpty())
                .filter(entry -> request.accepts().test(entry.table().tablePath()))
                .toList();
        matches.stream()
                .filter(entry -> !chosen.containsKey(entry.table().path()))
                .forEach(entry -> take(entry, request.position()));
        if (matches.isEmpty()) {
            problems.error(
                    "NoTables",
                    request.position(),
                    "These options select none of the tables in schemas." + whatIsKnown());
        }
    }

    private void take(Database.Entry entry, Position position) {
        if (entry.doubt() != null) {
            problems.add(entry.doubt());
        } else if (entry.table().columns().isEmpty() || entry.table().columns().size() > Limits.COLUMNS) {
            problems.error(
                    "ColumnCount",
                    entry.position(),
                    "Table " + entry.table().path() + " has "
                            + entry.table().columns().size() + " columns. A table has from 1 to " + Limits.COLUMNS
                            + ".");
        } else {
            add(entry.table(), position);
        }
    }

    private void add(TableSchema table, Position position) {
        Located<TableSchema> added = new Located<>(
                source.options().flag("int_type_narrowing", true) ? table : withoutNarrowing(table), position);
        Located<TableSchema> first = chosen.putIfAbsent(table.path(), added);
        if (first != null && !first.value().equals(added.value())) {
            problems.error(
                    "DuplicateTable",
                    position,
                    "This source already reads other columns under the name " + table.path() + ", in line "
                            + first.position().line() + ". Give each query its own table_path.");
        }
    }

    private static TableSchema withoutNarrowing(TableSchema table) {
        return table.withColumns(table.columns().stream()
                .map(column -> column.type() == DataType.Simple.BOOLEAN
                                && table.tablePath().schema() == null
                                && !String.valueOf(column.sourceType())
                                        .toLowerCase(Locale.ROOT)
                                        .startsWith("bit")
                        ? column.withType(DataType.Simple.TINYINT)
                        : column)
                .toList());
    }

    private void reportMissing(TableRequest.Named request) {
        Optional<Problem> unnamed = known.all().stream()
                .filter(Database.Entry::hasUnknownName)
                .map(Database.Entry::doubt)
                .filter(Objects::nonNull)
                .findFirst();
        unnamed.ifPresent(problems::add);
        String hint = Wording.didYouMean(request.path().toString(), known.paths());
        problems.error(
                "UnknownTable",
                request.position(),
                "There is no table " + request.path() + " in schemas." + (hint.isEmpty() ? whatIsKnown() : hint));
    }

    private String whatIsKnown() {
        if (selection.dialect().isEmpty() && files.hasScripts()) {
            return " Scripts are read for MySQL and PostgreSQL, and the source's plugin, url or driver names neither. For another database, write a snapshot with mtt schema.";
        }
        return known.hasHomeless()
                ? NAME_A_DATABASE
                : known.paths().isEmpty()
                        ? " They hold no tables."
                        : " They hold: " + Wording.listed(known.paths()) + ".";
    }

    private TableSchema result(TableRequest.Query query) {
        TablePath path = query.path();
        return files.snapshots().stream()
                .map(Located::value)
                .filter(entry -> query.key().equals(entry.query()))
                .map(Snapshot.Entry::table)
                .filter(table -> path == null || table.path().equals(path.toString()))
                .reduce((earlier, later) -> later)
                .or(() -> known.describe(query.sql()).map(table -> named(table, path)))
                .filter(table -> !Database.UNNAMED.equals(table.tablePath().database()))
                .orElseThrow(() -> new JobException(
                        "UnknownQuery",
                        query.position(),
                        "The columns of this query are in no snapshot, and do not follow from the scripts. Run mtt schema "
                                + query.position().file().name()
                                + " --out schema.json, and list that file in schemas."));
    }

    /** With a table_path, the result has that table's primary key if it has all of its columns. */
    private TableSchema named(TableSchema result, @Nullable TablePath path) {
        if (path == null) {
            return result;
        }
        List<String> key = known.find(path)
                .map(entry -> entry.table().primaryKey())
                .filter(result.columnNames()::containsAll)
                .orElse(List.of());
        return new TableSchema(path, result.columns(), key, List.of(), List.of(), null);
    }

    private void overrideKey(Options config) {
        Located<TableSchema> found = chosen.get(config.require("table").text());
        Optional<Option> option = config.find("primaryKeys");
        if (found == null || option.isEmpty() || option.get().items().isEmpty()) {
            return;
        }
        TableSchema table = found.value();
        List<String> key = new ArrayList<>();
        for (Located<String> name : option.get().names()) {
            if (table.indexOf(name.value()) < 0) {
                throw new JobException(
                        "UnknownColumn",
                        name.position(),
                        "Table " + table.path() + " has no column " + Wording.quoted(name.value()) + "."
                                + Wording.didYouMean(name.value(), table.columnNames()));
            }
            key.add(name.value());
        }
        chosen.put(
                table.path(),
                new Located<>(
                        new TableSchema(
                                table.tablePath(),
                                table.columns(),
                                key,
                                table.constraintKeys(),
                                table.partitionKeys(),
                                table.comment()),
                        found.position()));
    }
}
