package dev.mtt.processor.schema;

import dev.mtt.processor.ddl.Database;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables that one source can choose from: those of the scripts, placed where it looks, and those of snapshots. */
final class KnownTables {
    private static final String PUBLIC = "public";

    private final Map<String, Database.Entry> byPath = new LinkedHashMap<>();
    private final @Nullable Database database;
    private boolean hasHomeless;

    KnownTables(SchemaFiles files, TableSelection selection) {
        List<String> databases = selection.databases();
        database = selection
                .dialect()
                .filter(dialect -> files.hasScripts())
                .map(dialect -> files.database(dialect, databases.size() == 1 ? databases.get(0) : Database.UNNAMED))
                .orElse(null);
        if (database != null) {
            place(database, databases, selection.schemas());
        }
        for (Located<Snapshot.Entry> entry : files.snapshots()) {
            if (entry.value().query() == null) {
                byPath.put(
                        entry.value().table().path(),
                        new Database.Entry(entry.value().table(), entry.position(), false, null));
            }
        }
    }

    Optional<Database.Entry> find(TablePath path) {
        return Optional.ofNullable(byPath.get(path.toString()));
    }

    Collection<Database.Entry> all() {
        return byPath.values();
    }

    Set<String> paths() {
        return byPath.keySet();
    }

    /** Whether the scripts have tables for which neither they nor the source name a database. */
    boolean hasHomeless() {
        return hasHomeless;
    }

    Optional<TableSchema> describe(String query) {
        return Optional.ofNullable(database).flatMap(scripts -> scripts.describe(query));
    }

    /** A table without a database or schema of its own is in each that the source names and the scripts do not. */
    private void place(Database scripts, List<String> databases, List<String> schemas) {
        List<Database.Entry> tables = scripts.tables();
        List<String> freeDatabases = unused(databases, tables, TablePath::database);
        List<String> freeSchemas = Stream.concat(
                        unused(schemas, tables, TablePath::schema).stream(),
                        schemas.stream().filter(scripts::reliesOn))
                .toList();
        List<String> defaultSchemas = freeSchemas.isEmpty() || schemas.contains(PUBLIC) ? List.of(PUBLIC) : freeSchemas;
        for (Database.Entry entry : tables) {
            TablePath path = entry.table().tablePath();
            boolean unnamed = Database.UNNAMED.equals(path.database());
            hasHomeless |= unnamed && databases.isEmpty();
            for (String home : unnamed ? freeDatabases : Collections.singletonList(path.database())) {
                for (String schema : path.schema() != null && entry.inDefaultSchema()
                        ? defaultSchemas
                        : Collections.singletonList(path.schema())) {
                    TableSchema placed = entry.table().withPath(new TablePath(home, schema, path.table()));
                    byPath.put(placed.path(), new Database.Entry(placed, entry.position(), false, entry.doubt()));
                }
            }
        }
    }

    private static List<String> unused(
            List<String> names, List<Database.Entry> tables, Function<TablePath, @Nullable String> part) {
        Set<String> used = tables.stream()
                .filter(entry -> !entry.table().columns().isEmpty())
                .map(entry -> String.valueOf(part.apply(entry.table().tablePath())))
                .collect(Collectors.toSet());
        return names.stream().filter(name -> !used.contains(name)).toList();
    }
}
