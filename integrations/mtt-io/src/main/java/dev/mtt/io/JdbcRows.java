package dev.mtt.io;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.database.Dialect;
import dev.mtt.runtime.function.Json;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a result. A value that our types cannot hold makes a bad record, where drivers would bend it. */
final class JdbcRows {
    private static final Pattern DOLLARS = Pattern.compile("-?\\$[\\d,]+\\.\\d\\d");
    private static final int LAST_YEAR = 999_999;

    private final ResultSet rows;
    private final List<Column> columns;
    private final @Nullable Dialect dialect;
    private final List<Getter> getters;
    /** Without a calendar, MariaDB's driver moves a time that daylight saving skips in the JVM's zone. */
    private final Calendar utc = strictUtc();

    private boolean sawZeroDate;

    private interface Getter {
        @Nullable
        Object get(int position) throws SQLException;
    }

    JdbcRows(ResultSet rows, List<Column> columns, @Nullable Dialect dialect) {
        this.rows = rows;
        this.columns = columns;
        this.dialect = dialect;
        this.getters = columns.stream().map(this::getter).toList();
    }

    void readInto(Intake.Feed feed, Intake intake, Origin origin) throws SQLException {
        int[] used = IntStream.range(0, columns.size())
                .filter(i -> feed.uses(columns.get(i).name()))
                .toArray();
        for (long number = 1; rows.next(); number++) {
            try {
                feed.add(RowKind.INSERT, values(used), Map.of(), number);
            } catch (BadRecord fault) {
                feed.reject(asJson(), fault, number);
            }
        }
        if (sawZeroDate) {
            intake.note(origin.at(Origin.NO_LINE) + "Zero dates (0000-00-00) were read as null.");
        }
    }

    private @Nullable Object[] values(int[] used) throws SQLException {
        @Nullable Object[] values = new Object[getters.size()];
        for (int i : used) {
            Column column = columns.get(i);
            try {
                values[i] = getters.get(i).get(i + 1);
            } catch (BadRecord fault) {
                throw fault.in(column.name());
            } catch (SQLException
                    | DateTimeException
                    | IllegalArgumentException
                    | ArrayStoreException
                    | ClassCastException e) {
                // If the connection is what failed, reading the text fails too, and ends the run.
                throw BadRecord.value(String.valueOf(rows.getString(i + 1)), "does not fit " + column.type() + ".")
                        .in(column.name());
            }
        }
        return values;
    }

    private String asJson() throws SQLException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 1; i <= columns.size(); i++) {
            Column column = columns.get(i - 1);
            members.put(column.name(), column.type() == DataType.Simple.BYTES ? rows.getBytes(i) : rows.getString(i));
        }
        return Json.text(members);
    }

    private Getter getter(Column column) {
        String sourceType = String.valueOf(column.sourceType());
        if (column.type() instanceof DataType.Decimal) {
            return dialect == Dialect.POSTGRESQL && sourceType.equals("money") ? this::money : rows::getBigDecimal;
        }
        if (column.type() instanceof DataType.ArrayOf array) {
            return i -> array(i, array);
        }
        return switch ((DataType.Simple) column.type()) {
            case BOOLEAN -> i -> unlessNull(rows.getBoolean(i));
            case TINYINT -> i -> unlessNull(rows.getByte(i));
            case SMALLINT -> i -> unlessNull(rows.getShort(i));
            case INT -> i -> unlessNull(rows.getInt(i));
            case BIGINT -> i -> unlessNull(rows.getLong(i));
            case FLOAT -> i -> unlessNull(rows.getFloat(i));
            case DOUBLE -> i -> unlessNull(rows.getDouble(i));
            case BYTES -> rows::getBytes;
            case TIME -> sourceType.equals("timetz") ? this::utcTime : parsed(column.type());
            case DATE -> dialect == Dialect.MYSQL ? parsed(column.type()) : this::date;
            case TIMESTAMP -> dialect == Dialect.MYSQL ? parsed(column.type()) : i -> timestamp(i, sourceType);
            case TIMESTAMP_TZ -> i -> rows.getObject(i, OffsetDateTime.class);
            default -> rows::getString;
        };
    }

    private static Calendar strictUtc() {
        return new Calendar.Builder()
                .setCalendarType("iso8601")
                .setTimeZone(TimeZone.getTimeZone("UTC"))
                .setLenient(false)
                .build();
    }

    private @Nullable Object unlessNull(Object value) throws SQLException {
        return rows.wasNull() ? null : value;
    }

    /** From text, because MySQL's drivers wrap a time of 100 hours around. */
    private Getter parsed(DataType type) {
        ValueParser parser = ValueParser.of(type, ReadOptions.defaults());
        return i -> {
            if (type == DataType.Simple.TIMESTAMP) {
                Timestamp value = rows.getTimestamp(i, utc);
                if (value != null) {
                    return LocalDateTime.ofInstant(value.toInstant(), ZoneOffset.UTC);
                }
            }
            String text = rows.getString(i);
            boolean isZero = text != null && text.startsWith("0000-00-00");
            sawZeroDate |= isZero;
            return text == null || isZero ? null : parser.parse(text);
        };
    }

    private @Nullable LocalDate date(int position) throws SQLException {
        LocalDate date = rows.getObject(position, LocalDate.class);
        if (date != null) {
            requireFinite(date.getYear());
        }
        return date;
    }

    private @Nullable LocalDateTime timestamp(int position, String sourceType) throws SQLException {
        if (sourceType.equals("timestamptz")) {
            OffsetDateTime instant = rows.getObject(position, OffsetDateTime.class);
            if (instant == null) {
                return null;
            }
            requireFinite(instant.getYear());
            return instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
        }
        LocalDateTime timestamp = rows.getObject(position, LocalDateTime.class);
        if (timestamp != null) {
            requireFinite(timestamp.getYear());
        }
        return timestamp;
    }

    /** PostgreSQL's driver gives infinity as Java's last date. */
    private static void requireFinite(int year) {
        if (Math.abs(year) > LAST_YEAR) {
            throw new DateTimeException("infinity");
        }
    }

    private @Nullable LocalTime utcTime(int position) throws SQLException {
        OffsetTime time = rows.getObject(position, OffsetTime.class);
        return time == null ? null : time.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime();
    }

    private @Nullable BigDecimal money(int position) throws SQLException {
        String text = rows.getString(position);
        if (text != null && !DOLLARS.matcher(text).matches()) {
            throw BadRecord.value(
                    text, "is money in the server's own spelling. Cast the column to numeric in a query.");
        }
        return text == null ? null : new BigDecimal(text.replace("$", "").replace(",", ""));
    }

    private @Nullable Object array(int position, DataType.ArrayOf type) throws SQLException {
        java.sql.Array array = rows.getArray(position);
        if (array == null) {
            return null;
        }
        Object[] items = (Object[]) array.getArray();
        return Arrays.copyOf(items, items.length, type.javaClass().asSubclass(Object[].class));
    }
}
