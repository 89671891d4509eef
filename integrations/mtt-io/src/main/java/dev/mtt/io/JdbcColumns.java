package dev.mtt.io;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.DataType.Simple;
import dev.mtt.runtime.database.DatabaseType;
import dev.mtt.runtime.database.Dialect;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a result. Snapshots and runs both take them from here, so the two cannot disagree. */
final class JdbcColumns {
    private JdbcColumns() {}

    static List<Column> of(ResultSetMetaData result, @Nullable Dialect dialect) throws SQLException {
        List<Column> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            String name = result.getColumnLabel(i);
            if (!names.add(name)) {
                throw new SQLException(
                        "The query gives two columns named " + Texts.quoted(name) + ". Rename one with AS.");
            }
            String typeName = result.getColumnTypeName(i).toLowerCase(Locale.ROOT);
            int precision = result.getPrecision(i) == Integer.MAX_VALUE ? 0 : result.getPrecision(i);
            int scale = result.getScale(i);
            boolean unsigned = dialect == Dialect.MYSQL && isNumber(result.getColumnType(i)) && !result.isSigned(i);
            Column column = dialect != null
                    ? dialect.column(name, new DatabaseType(typeName, precision, scale, unsigned))
                    : Column.of(name, standardType(result.getColumnType(i), precision, scale));
            columns.add(column.withSourceType(typeName));
        }
        return columns;
    }

    private static boolean isNumber(int jdbcType) {
        return jdbcType == Types.DECIMAL || jdbcType == Types.BIGINT || jdbcType == Types.INTEGER;
    }

    /** For a database without a mapping of its own. */
    private static DataType standardType(int jdbcType, int precision, int scale) {
        return switch (jdbcType) {
            case Types.BIT, Types.BOOLEAN -> Simple.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT -> Simple.SMALLINT;
            case Types.INTEGER -> Simple.INT;
            case Types.BIGINT -> Simple.BIGINT;
            case Types.REAL -> Simple.FLOAT;
            case Types.FLOAT, Types.DOUBLE -> Simple.DOUBLE;
            case Types.NUMERIC, Types.DECIMAL ->
                precision > 0 && scale >= 0 ? new DataType.Decimal(precision, scale) : new DataType.Decimal(38, 18);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Simple.BYTES;
            case Types.DATE -> Simple.DATE;
            case Types.TIME -> Simple.TIME;
            case Types.TIMESTAMP -> Simple.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Simple.TIMESTAMP_TZ;
            default -> Simple.STRING;
        };
    }
}
