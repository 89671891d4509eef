package dev.mtt.processor.ddl;

import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.runtime.ConstraintKey;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.database.Dialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table while scripts change it. */
final class Table {
    final List<TableColumn> columns = new ArrayList<>();
    final List<Key> keys = new ArrayList<>();
    final Set<Table> parents = new LinkedHashSet<>();
    final Set<Table> children = new LinkedHashSet<>();
    final Position position;
    final boolean mySql;
    TablePath path;
    boolean temporary;
    boolean isPartition;

    /** The composite type that gives it its columns, if any. */
    @Nullable
    UserType ofType;

    /** Whether no script said which schema it is in. */
    boolean inDefaultSchema;

    /** Whether MySQL makes its text columns binary. */
    boolean binaryText;

    @Nullable
    String comment;

    /** The first reason why its columns or key cannot be known. */
    @Nullable
    Unclear doubt;

    Table(TablePath path, Position position, Dialect dialect) {
        this.path = path;
        this.position = position;
        this.mySql = dialect == Dialect.MYSQL;
    }

    void doubt(@Nullable Unclear reason) {
        doubt = doubt == null ? reason : doubt;
    }

    Optional<TableColumn> find(String name) {
        for (TableColumn column : columns) {
            if (same(column.name(), name)) {
                return Optional.of(column);
            }
        }
        return Optional.empty();
    }

    TableColumn column(String name, Token at) {
        return find(name)
                .orElseThrow(() -> new Unclear(
                        at.position(), path.table() + " has no column " + Wording.quoted(name) + " at this point"));
    }

    void add(TableColumn column, Token at) {
        if (find(column.name()).isPresent()) {
            throw repeated(column.name(), at);
        }
        if (columns.size() >= Limits.COLUMNS) {
            throw new Unclear(at.position(), "it has more than " + Limits.COLUMNS + " columns");
        }
        columns.add(column);
    }

    /** Call once a statement has added its columns. */
    void linkGeneratedColumns() {
        for (TableColumn column : columns) {
            if (!column.inputNames.isEmpty()) {
                column.inputs = column.inputNames.stream()
                        .flatMap(name -> find(name).stream())
                        .toList();
                column.inputNames = List.of();
            }
        }
    }

    Unclear repeated(String column, Token at) {
        return new Unclear(at.position(), path.table() + " already has a column " + Wording.quoted(column));
    }

    /** MySQL takes the column out of its keys; PostgreSQL drops them whole. */
    void remove(TableColumn column) {
        columns.remove(column);
        columns.stream()
                .filter(generated -> generated.inputs.contains(column))
                .toList()
                .forEach(generated ->
                        family().forEach(table -> table.find(generated.name()).ifPresent(table::remove)));
        keys.removeIf(key -> key.parts.removeIf(part -> part.column() == column) && (!mySql || key.parts.isEmpty()));
    }

    /** A partition's keys go with its parent's. */
    void removeKey(Key key) {
        for (Table table : family()) {
            table.keys.removeIf(own -> Stream.iterate(own, Objects::nonNull, link -> link.parent)
                    .limit(Limits.NESTING)
                    .anyMatch(key::equals));
        }
    }

    Optional<Key> key(String name) {
        return keys.stream().filter(key -> same(key.name, name)).findFirst();
    }

    Optional<Key> primaryKey() {
        return keys.stream().filter(key -> key.kind == Key.Kind.PRIMARY).findFirst();
    }

    /** This table and all that inherit from it, nearest first. */
    List<Table> family() {
        List<Table> family = new ArrayList<>(List.of(this));
        Set<Table> seen = new HashSet<>(family);
        for (int i = 0; i < family.size(); i++) {
            family.get(i).children.stream().filter(seen::add).forEach(family::add);
        }
        return family;
    }

    /** Takes a parent's column, unless it has one of that name, which it then gives. */
    Optional<TableColumn> inherit(TableColumn column, Token at) {
        Optional<TableColumn> own = find(column.name());
        if (own.isEmpty()) {
            TableColumn copy = column.copy();
            copy.column = copy.column.withComment(null);
            copy.local = false;
            add(copy, at);
        }
        return own;
    }

    boolean inherits(String column) {
        return parents.stream().anyMatch(parent -> parent.find(column).isPresent());
    }

    void adopt(Table child) {
        children.add(child);
        child.parents.add(this);
        child.doubt(doubt);
    }

    void disown(Table child) {
        children.remove(child);
        child.parents.remove(this);
        child.isPartition = false;
        child.keys.forEach(key -> key.parent = null);
        child.columns.forEach(column -> column.local |= !child.inherits(column.name()));
    }

    TableSchema schema() {
        return new TableSchema(
                path,
                columns.stream().map(column -> column.column).toList(),
                primaryKey().map(Key::columnNames).orElse(List.of()),
                keys.stream()
                        .filter(key -> key.kind == Key.Kind.UNIQUE)
                        .sorted(Comparator.comparing(key -> key.name))
                        .map(key -> new ConstraintKey(
                                key.name,
                                ConstraintKey.Kind.UNIQUE_KEY,
                                key.parts.stream()
                                        .map(part -> new ConstraintKey.Part(
                                                part.column().name(), part.descending()))
                                        .toList()))
                        .toList(),
                List.of(),
                comment);
    }

    boolean same(String name, String other) {
        return mySql ? name.equalsIgnoreCase(other) : name.equals(other);
    }
}
