package dev.mtt.flink;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Changes a value that is not null between MTT's class and Flink's. */
@FunctionalInterface
interface Conversion extends Serializable {
    Conversion NONE = value -> value;

    Object convert(Object value);

    default @Nullable Object orNull(@Nullable Object value) {
        return value == null ? null : convert(value);
    }

    static Conversion ofArray(Conversion element, Class<?> elementClass) {
        return value -> {
            Object[] from = (Object[]) value;
            @Nullable Object[] to = (Object[]) Array.newInstance(elementClass, from.length);
            Arrays.setAll(to, i -> element.orNull(from[i]));
            return to;
        };
    }

    static Conversion ofMap(Conversion keys, Conversion values) {
        return value -> {
            Map<@Nullable Object, @Nullable Object> to = new LinkedHashMap<>();
            ((Map<?, ?>) value).forEach((key, member) -> to.put(keys.orNull(key), values.orNull(member)));
            return to;
        };
    }
}
