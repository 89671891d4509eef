package dev.mtt.io;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.ConstraintKey;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds what only the database's catalog knows of a table: keys, nullability, defaults and comments. */
final class JdbcCatalog {
    private JdbcCatalog() {}

    static TableSchema complete(TableSchema plain, DatabaseMetaData catalog) throws SQLException {
        TablePath path = plain.tablePath();
        String escape = catalog.getSearchStringEscape();
        String schema = path.schema() == null ? null : exactly(path.schema(), escape);
        String table = exactly(path.table(), escape);

        Map<String, Column> columns = new LinkedHashMap<>();
        plain.columns().forEach(column -> columns.put(column.name(), column));
        try (ResultSet rows = catalog.getColumns(path.database(), schema, table, "%")) {
            while (rows.next()) {
                Column column = columns.get(rows.getString("COLUMN_NAME"));
                if (column != null) {
                    String fallback = text(rows, "COLUMN_DEF");
                    if (schema == null) {
                        // In a result, MySQL calls an ENUM or a SET a CHAR.
                        column = column.withSourceType(
                                rows.getString("TYPE_NAME").toLowerCase(Locale.ROOT));
                    }
                    columns.put(
                            column.name(),
                            column.withNullable(rows.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls)
                                    .withDefaultValue(fallback == null ? null : unquoted(fallback))
                                    .withComment(text(rows, "REMARKS")));
                }
            }
        }
        String comment;
        try (ResultSet rows = catalog.getTables(path.database(), schema, table, null)) {
            comment = rows.next() ? text(rows, "REMARKS") : null;
        }
        List<String> primaryKey = primaryKey(path, catalog);
        List<ConstraintKey> indexes = indexes(catalog, path).stream()
                .filter(index -> columns.keySet().containsAll(names(index)))
                .filter(index -> index.kind() != ConstraintKey.Kind.UNIQUE_KEY
                        || !names(index).equals(primaryKey))
                .toList();
        return new TableSchema(path, List.copyOf(columns.values()), primaryKey, indexes, List.of(), comment);
    }

    static List<String> primaryKey(TablePath path, DatabaseMetaData catalog) throws SQLException {
        Map<Integer, String> key = new TreeMap<>();
        try (ResultSet rows = catalog.getPrimaryKeys(path.database(), path.schema(), path.table())) {
            while (rows.next()) {
                key.put(rows.getInt("KEY_SEQ"), rows.getString("COLUMN_NAME"));
            }
        }
        return List.copyOf(key.values());
    }

    private static List<ConstraintKey> indexes(DatabaseMetaData catalog, TablePath path) throws SQLException {
        Map<String, List<ConstraintKey.Part>> parts = new TreeMap<>();
        Set<String> unique = new HashSet<>();
        try (ResultSet rows = catalog.getIndexInfo(path.database(), path.schema(), path.table(), false, true)) {
            while (rows.next()) {
                String name = rows.getString("INDEX_NAME");
                if (name != null) {
                    parts.computeIfAbsent(name, index -> new ArrayList<>())
                            .add(new ConstraintKey.Part(
                                    String.valueOf(rows.getString("COLUMN_NAME")),
                                    "D".equals(rows.getString("ASC_OR_DESC"))));
                    if (!rows.getBoolean("NON_UNIQUE")) {
                        unique.add(name);
                    }
                }
            }
        }
        List<ConstraintKey> indexes = new ArrayList<>();
        parts.forEach((name, columns) -> indexes.add(new ConstraintKey(
                name, unique.contains(name) ? ConstraintKey.Kind.UNIQUE_KEY : ConstraintKey.Kind.INDEX_KEY, columns)));
        return indexes;
    }

    private static List<String> names(ConstraintKey index) {
        return index.parts().stream().map(ConstraintKey.Part::column).toList();
    }

    /** A name as a LIKE pattern that matches nothing else. */
    private static String exactly(String name, String escape) {
        return name.replace(escape, escape + escape).replace("_", escape + "_").replace("%", escape + "%");
    }

    /** The catalog gives a default as SQL: {@code NULL}, {@code 'new'} or {@code 'new'::text}. */
    private static @Nullable String unquoted(String sql) {
        int end = sql.lastIndexOf('\'');
        if (sql.startsWith("'") && end > 0 && (end == sql.length() - 1 || sql.startsWith("::", end + 1))) {
            return sql.substring(1, end).replace("''", "'");
        }
        return sql.equals("NULL") || sql.startsWith("NULL::") ? null : sql;
    }

    private static @Nullable String text(ResultSet rows, String column) throws SQLException {
        String text = rows.getString(column);
        return text == null || text.isEmpty() ? null : text;
    }
}
