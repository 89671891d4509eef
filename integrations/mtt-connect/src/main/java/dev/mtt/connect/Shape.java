package dev.mtt.connect;

import dev.mtt.runtime.TablePath;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * All that decides how a record is transformed, apart from its values.
 *
 * @param key null if the record has no key
 * @param envelope null for a plain record
 * @param image the struct that holds the row
 */
record Shape(
        String topic,
        TablePath table,
        @Nullable Schema key,
        @Nullable Schema envelope,
        Schema image) {}
