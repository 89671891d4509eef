package dev.mtt.flink;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.TableSchema;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.flink.api.java.functions.KeySelector;
import org.jspecify.annotations.Nullable;

/** Keys a row by its table and primary key, or by its table alone if that has no key or is undeclared. */
final class PrimaryKeys implements KeySelector<Row, String> {
    private static final long serialVersionUID = 1L;
    private static final int[] NONE = {};

    private final HashMap<String, int[]> positions = new HashMap<>();

    PrimaryKeys(Collection<TableSchema> tables) {
        for (TableSchema table : tables) {
            positions.put(
                    table.path(),
                    table.primaryKey().stream().mapToInt(table::indexOf).toArray());
        }
    }

    /** The text is stored in keyed state, so it must be the same in every version and on every machine. */
    @Override
    public String getKey(Row row) {
        StringBuilder key = new StringBuilder(row.table());
        for (int position : positions.getOrDefault(row.table(), NONE)) {
            // A row that is too short must get as far as the job, which says what is wrong with it.
            append(position < row.size() ? row.get(position) : null, key);
        }
        return key.toString();
    }

    private static void append(@Nullable Object value, StringBuilder key) {
        key.append('|');
        if (value instanceof Row row) {
            append(row.toArray(), key);
        } else if (value instanceof Object[] array) {
            key.append('[');
            Stream.of(array).forEach(element -> append(element, key));
            key.append(']');
        } else if (value != null) {
            String text = text(value);
            key.append(text.length()).append(':').append(text);
        }
    }

    private static String text(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toString();
        }
        if (value instanceof ByteBuffer buffer) {
            return text(Bytes.remaining(buffer));
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
    }
}
