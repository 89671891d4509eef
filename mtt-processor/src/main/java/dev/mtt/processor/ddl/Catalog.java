package dev.mtt.processor.ddl;

import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.database.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables and types that exist, and the session's rules for finding them by name. */
final class Catalog {
    static final String PUBLIC = "public";

    final Dialect dialect;
    final Changes changes = new Changes();
    final Map<TablePath, UserType> types = new HashMap<>();

    /** Views and sequences, which PostgreSQL lets ALTER TABLE name. */
    final Set<TablePath> otherRelations = new HashSet<>();

    /** Whether each MySQL database has the binary character set. */
    final Map<String, Boolean> binaryDatabases = new HashMap<>();

    /** What ALTER DATABASE has set for later connections, by database. */
    final Map<String, List<String>> searchPathsOnConnecting = new HashMap<>();

    String database;

    /** Null until a script sets it. */
    @Nullable
    List<String> searchPath;

    /** Where names are looked for until a script says otherwise: PUBLIC, then any that the scripts rely on. */
    final List<String> defaultSchemas = new ArrayList<>(List.of(PUBLIC));

    private final String defaultDatabase;
    private final Map<TablePath, Table> tables = new LinkedHashMap<>();
    private final Map<String, Table> temporary = new HashMap<>();
    private final Map<String, Table> byFoldedPath = new HashMap<>();
    private final Map<TablePath, Table> indexOwners = new HashMap<>();

    Catalog(Dialect dialect, String defaultDatabase) {
        this.dialect = dialect;
        this.defaultDatabase = defaultDatabase;
        this.database = defaultDatabase;
    }

    void connect(String name) {
        database = name;
        searchPath = null;
        temporary.clear();
    }

    void startSession() {
        connect(defaultDatabase);
    }

    List<Table> tables() {
        return List.copyOf(tables.values());
    }

    /** Where a new object of this name goes. */
    TablePath place(List<String> name) {
        return places(name).get(0);
    }

    /** Where a name is looked for, in order. */
    List<TablePath> places(List<String> name) {
        int size = name.size();
        String last = name.get(size - 1);
        if (dialect == Dialect.MYSQL) {
            return List.of(new TablePath(size > 1 ? name.get(size - 2) : database, null, last));
        }
        List<String> schemas = size > 1
                ? List.of(name.get(size - 2))
                : searchPath == null || searchPath.isEmpty() ? defaultSchemas : searchPath;
        return schemas.stream()
                .map(schema -> new TablePath(size > 2 ? name.get(size - 3) : database, schema, last))
                .toList();
    }

    Optional<Table> at(TablePath path) {
        return Optional.ofNullable(tables.get(path));
    }

    Optional<Table> findExactly(List<String> name) {
        Table shadow =
                name.size() == 1 || name.get(0).equals("pg_temp") ? temporary.get(name.get(name.size() - 1)) : null;
        return shadow != null
                ? Optional.of(shadow)
                : places(name).stream().flatMap(path -> at(path).stream()).findFirst();
    }

    /** For a table that must exist. A script that spells it in another case was written for a MySQL that ignores case. */
    Optional<Table> find(List<String> name) {
        return findExactly(name)
                .or(() -> Optional.ofNullable(byFoldedPath.get(folded(place(name))))
                        .filter(this::holds));
    }

    /** The one table that a bare name which finds nothing can mean, if the connection has a default that no script sets. */
    Optional<Table> elsewhere(List<String> name) {
        boolean open = dialect == Dialect.MYSQL ? database.equals(Database.UNNAMED) : searchPath == null;
        if (!open || name.size() > 1 || Placeholders.in(name) || find(name).isPresent() || isOtherRelation(name)) {
            return Optional.empty();
        }
        List<Table> found = matching(name).stream()
                .filter(table -> table.mySql || database.equals(table.path.database()))
                .toList();
        return found.stream().findFirst().filter(table -> found.size() == 1);
    }

    /** For a table without which the statement fails. Where it lies then shows the connection's default, such as Flyway's schema. */
    Optional<Table> findNeeded(List<String> name) {
        elsewhere(name).ifPresent(table -> {
            if (table.mySql) {
                database = String.valueOf(table.path.database());
            } else {
                defaultSchemas.add(String.valueOf(table.path.schema()));
            }
        });
        return find(name);
    }

    Table require(Cursor in) {
        Token at = in.peek();
        List<String> name = in.dottedName();
        return findNeeded(name).orElseThrow(() -> missing(name, at));
    }

    static Unclear missing(List<String> name, Token at) {
        String written = String.join(".", name);
        return new Unclear(
                at.position(),
                Placeholders.in(written)
                        ? Placeholders.unknown(written)
                        : "no script before this line creates a table " + written);
    }

    /** The tables that a name with a placeholder could stand for. */
    List<Table> matching(List<String> name) {
        String last = name.get(name.size() - 1);
        return tables.values().stream()
                .filter(table -> Placeholders.mayBe(last, table.path.table()))
                .filter(table -> name.size() == 1
                        || Placeholders.mayBe(
                                name.get(name.size() - 2), table.mySql ? table.path.database() : table.path.schema()))
                .toList();
    }

    /** Sequences and indexes that PostgreSQL made of its own accord are known by their endings. */
    boolean isOtherRelation(List<String> name) {
        return places(name).stream().anyMatch(otherRelations::contains)
                || ownerOfIndex(name).isPresent()
                || (dialect == Dialect.POSTGRESQL && name.get(name.size() - 1).matches(".*_(seq|idx)\\d*"));
    }

    /** Takes what follows the name in an ALTER of a view or the like, and notes its new name if it gets one. */
    void renameOtherRelation(List<String> name, Cursor in) {
        if (isOtherRelation(name) && in.takes("RENAME", "TO")) {
            otherRelations.add(beside(place(name), in.name()));
        }
    }

    Optional<UserType> type(List<String> name) {
        return places(name).stream().map(types::get).filter(Objects::nonNull).findFirst();
    }

    void add(Table table) {
        if (table.temporary) {
            temporary.put(table.path.table(), table);
            return;
        }
        tables.put(table.path, table);
        otherRelations.remove(table.path);
        if (table.mySql) {
            byFoldedPath.put(folded(table.path), table);
        }
        table.keys.forEach(key -> noteIndex(table, key));
    }

    /** Notes that a table may exist, though nothing is known of it. */
    void doubt(TablePath path, Unclear reason) {
        Table table = at(path).orElseGet(() -> new Table(path, reason.position(), dialect));
        table.doubt(reason);
        add(table);
    }

    void drop(Table dropped) {
        for (Table table : dropped.family()) {
            if (changes.mayMove(table)) {
                remove(table);
                table.parents.forEach(parent -> parent.children.remove(table));
            }
        }
    }

    void move(Table table, TablePath path, Token at) {
        if (!changes.mayMove(table)) {
            doubt(path, Objects.requireNonNull(table.doubt));
            return;
        }
        remove(table);
        if (!table.temporary && tables.containsKey(path)) {
            table.doubt(new Unclear(at.position(), "a table is renamed to it though it exists"));
        } else if (Placeholders.in(path)) {
            table.doubt(new Unclear(at.position(), Placeholders.unknown(path.toString())));
        }
        table.inDefaultSchema &= Objects.equals(path.schema(), table.path.schema());
        table.path = path;
        add(table);
    }

    /** In PostgreSQL an index has a name in its table's schema. */
    void noteIndex(Table table, Key key) {
        indexOwners.put(beside(table.path, key.name), table);
    }

    void renameIndex(Table table, Key key, String name) {
        key.name = name;
        noteIndex(table, key);
    }

    Optional<Table> ownerOfIndex(TablePath index) {
        return Optional.ofNullable(indexOwners.get(index))
                .filter(table -> holds(table)
                        && beside(table.path, index.table()).equals(index)
                        && table.key(index.table()).isPresent());
    }

    Optional<Table> ownerOfIndex(List<String> name) {
        return places(name).stream()
                .flatMap(path -> ownerOfIndex(path).stream())
                .findFirst();
    }

    static TablePath beside(TablePath path, String name) {
        return new TablePath(path.database(), path.schema(), name);
    }

    private void remove(Table table) {
        if (table.temporary) {
            temporary.remove(table.path.table());
        } else {
            tables.remove(table.path);
        }
    }

    private boolean holds(Table table) {
        return tables.get(table.path) == table;
    }

    private static String folded(TablePath path) {
        return path.toString().toLowerCase(Locale.ROOT);
    }
}
