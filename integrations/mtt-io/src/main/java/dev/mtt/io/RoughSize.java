package dev.mtt.io;

import dev.mtt.runtime.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/** About how many bytes a value holds beyond those of a number. */
final class RoughSize {
    private RoughSize() {}

    static long of(@Nullable Object value) {
        if (value instanceof String text) {
            return text.length();
        }
        if (value instanceof Number || value == null) {
            return 0;
        }
        if (value instanceof byte[] bytes) {
            return bytes.length;
        }
        if (value instanceof ByteBuffer vector) {
            return vector.remaining();
        }
        if (value instanceof Object[] items) {
            return items.length + Arrays.stream(items).mapToLong(RoughSize::of).sum();
        }
        if (value instanceof Row row) {
            return of(row.toArray());
        }
        return value instanceof HashMap<?, ?> map ? of(map.values().toArray()) : 0;
    }
}
