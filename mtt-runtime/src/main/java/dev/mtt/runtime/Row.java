package dev.mtt.runtime;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of one table: its values by position, the change that it stands for, and its source's metadata. */
public final class Row {
    // Never reassigned, yet not final: on ARM the fence after a final field's constructor costs more than the row.
    // So a row must reach another thread through a queue, a lock or the like, as its values must anyway.
    private String table;
    private RowKind kind;
    private @Nullable Object[] values;
    private Map<String, Object> metadata;

    private Row(String table, RowKind kind, @Nullable Object[] values, Map<String, Object> metadata) {
        this.table = table;
        this.kind = kind;
        this.values = values;
        this.metadata = metadata;
    }

    /** Makes a row that takes the array over: the caller must not change it afterwards. */
    public static Row of(String table, RowKind kind, @Nullable Object... values) {
        return new Row(
                Objects.requireNonNull(table, "table"),
                Objects.requireNonNull(kind, "kind"),
                Objects.requireNonNull(values, "values; write (Object) null for one null value"),
                Map.of());
    }

    /** The path of the row's table, such as {@code shop.orders}. */
    public String table() {
        return table;
    }

    public RowKind kind() {
        return kind;
    }

    public int size() {
        return values.length;
    }

    public @Nullable Object get(int index) {
        return values[index];
    }

    /** What the source said about the row, such as {@code EventTime}. Callers must not change it. */
    public Map<String, Object> metadata() {
        return metadata;
    }

    /** This row with other metadata. It takes the map over: the caller must not change it afterwards. */
    public Row withMetadata(Map<String, Object> metadata) {
        return new Row(table, kind, values, Objects.requireNonNull(metadata, "metadata"));
    }

    /** A row with this one's values and metadata. */
    public Row with(String table, RowKind kind) {
        return new Row(table, kind, values, metadata);
    }

    /** A row with this one's metadata. It takes the array over. */
    public Row with(String table, RowKind kind, @Nullable Object[] values) {
        return new Row(table, kind, values, metadata);
    }

    /** Copies {@code count} values, from position {@code from} on, into {@code target}. */
    public void copyTo(int from, @Nullable Object[] target, int targetFrom, int count) {
        System.arraycopy(values, from, target, targetFrom, count);
    }

    /** The values themselves, for an engine that takes rows over. Other rows may share the array. */
    public @Nullable Object[] array() {
        return values;
    }

    /** The values, in a new array. */
    public @Nullable Object[] toArray() {
        return values.clone();
    }

    /** Rows are equal when their tables, kinds and values are. Metadata is not compared. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row
                && table.equals(row.table)
                && kind == row.kind
                && Arrays.deepEquals(values, row.values);
    }

    @Override
    public int hashCode() {
        return Objects.hash(table, kind.symbol(), Arrays.deepHashCode(values));
    }

    @Override
    public String toString() {
        return table + " " + kind.symbol() + " " + Arrays.deepToString(values);
    }
}
