package dev.mtt.processor.ddl;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.ConstraintKey;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows which tables a statement changes, so that doubt falls on those and no others. */
final class Changes {
    /** The tables of the running statement, each with its earlier schema if the statement may not run. */
    private Map<Table, Optional<TableSchema>> touched = new LinkedHashMap<>();

    private final Deque<Runnable> atCommit = new ArrayDeque<>();
    private boolean caught;
    private @Nullable Unclear uncertainty;
    private @Nullable Set<TablePath> inTransaction;

    /** Call before changing a table. */
    Table touch(Table table) {
        touched.computeIfAbsent(table, key -> uncertainty == null ? Optional.empty() : Optional.of(table.schema()));
        if (inTransaction != null && !table.temporary) {
            inTransaction.add(table.path);
        }
        return table;
    }

    /** Whether the table is sure to be dropped or renamed. If not, it stays, in doubt. */
    boolean mayMove(Table table) {
        touch(table).doubt(uncertainty);
        return uncertainty == null;
    }

    /** Applies one statement. If that is unclear and concerns no known table, the exception goes on. */
    void attempt(Runnable statement) {
        Map<Table, Optional<TableSchema>> outer = touched;
        touched = new LinkedHashMap<>();
        try {
            statement.run();
            touched.forEach((table, before) -> before.ifPresent(schema -> settle(table, schema)));
        } catch (Unclear unclear) {
            if (touched.isEmpty()) {
                throw unclear;
            }
            touched.keySet().forEach(table -> table.family().forEach(member -> member.doubt(unclear)));
        } finally {
            touched = outer;
        }
    }

    /** Applies statements that may or may not run, for the given reason, or that surely do if that is null. */
    void perhaps(@Nullable Unclear reason, Runnable statements) {
        Unclear outer = uncertainty;
        uncertainty = reason == null ? outer : reason;
        try {
            statements.run();
        } finally {
            uncertainty = outer;
        }
    }

    /** Applies statements whose failure the script may catch. */
    void catching(boolean catches, Runnable statements) {
        boolean outer = caught;
        caught = catches;
        try {
            statements.run();
        } finally {
            caught = outer;
        }
    }

    /** Whether the running statement, if the database refuses it, just does nothing. */
    boolean isCaught() {
        return caught;
    }

    boolean isSure() {
        return uncertainty == null;
    }

    void beginTransaction() {
        inTransaction = inTransaction == null ? new LinkedHashSet<>() : inTransaction;
    }

    /** The tables that the open transaction has changed. */
    List<TablePath> uncommitted() {
        return inTransaction == null ? List.of() : List.copyOf(inTransaction);
    }

    /** The latest to be given runs first. */
    void atCommit(Runnable undo) {
        atCommit.push(undo);
    }

    void endTransaction() {
        atCommit.forEach(Runnable::run);
        atCommit.clear();
        inTransaction = null;
    }

    /** If the columns, their types and the key are the same either way, keeps of the rest only what holds either way. */
    private void settle(Table table, TableSchema before) {
        TableSchema after = table.schema();
        if (!layout(before).equals(layout(after)) || !before.primaryKey().equals(after.primaryKey())) {
            table.doubt(uncertainty);
            return;
        }
        for (int i = 0; i < before.columns().size(); i++) {
            Column old = before.columns().get(i);
            Column changed = after.columns().get(i);
            long length = old.length() == 0 || changed.length() == 0 ? 0 : Math.max(old.length(), changed.length());
            table.columns.get(i).column =
                    old.withNullable(old.nullable() || changed.nullable()).withLength(length);
        }
        Set<String> sure =
                before.constraintKeys().stream().map(ConstraintKey::name).collect(Collectors.toSet());
        table.keys.removeIf(key -> key.kind == Key.Kind.UNIQUE && !sure.contains(key.name));
    }

    static List<Column> layout(TableSchema table) {
        return table.columns().stream()
                .map(column -> Column.of(column.name(), column.type()))
                .toList();
    }
}
