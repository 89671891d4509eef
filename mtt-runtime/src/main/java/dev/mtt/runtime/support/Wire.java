package dev.mtt.runtime.support;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes or reads the text in which a generated class carries its {@link JobModel}. A layout is described once, by a
 * {@link Shape} that serves both directions. The text is private to one build, so it is no stored format.
 */
final class Wire {
    /** Passes the parts of a value over the wire in order, and builds a value from what comes back. */
    interface Shape<T> {
        T pass(Parts<T> parts);
    }

    private final StringBuilder written = new StringBuilder();
    private final Map<Object, Integer> numbers = new HashMap<>();
    private final List<Object> values = new ArrayList<>();
    private final String text;
    private int at;

    private Wire(String text) {
        this.text = text;
    }

    static <T> String write(T value, Shape<T> shape) {
        Wire wire = new Wire("");
        wire.pass(value, shape);
        return wire.written.toString();
    }

    static <T> T read(String text, Shape<T> shape) {
        return Objects.requireNonNull(new Wire(text).pass(null, shape));
    }

    private boolean isWriting() {
        return text.isEmpty();
    }

    private long number(long value) {
        if (isWriting()) {
            written.append(value).append(' ');
            return value;
        }
        int start = at;
        at = text.indexOf(' ', at) + 1;
        return Long.parseLong(text, start, at - 1, 10);
    }

    /** Null is 0, a new value is 1 and its parts, and an equal one is referred to: shards cost next to nothing. */
    @SuppressWarnings("unchecked") // A reference is only ever written for a value equal to one of this shape.
    private <T> @Nullable T pass(@Nullable T value, Shape<T> shape) {
        int mark = (int) number(value == null ? 0 : numbers.getOrDefault(value, 1));
        if (mark != 1) {
            return mark == 0 ? null : (T) values.get(mark - 2);
        }
        T result = shape.pass(new Parts<>(this, value));
        if (value != null) {
            numbers.put(value, values.size() + 2);
        }
        values.add(result);
        return result;
    }

    static final Shape<String> TEXT = parts -> {
        Wire wire = parts.wire;
        int length = (int) parts.number(String::length);
        if (parts.whole != null) {
            wire.written.append(parts.whole).append(' ');
            return parts.whole;
        }
        wire.at += length + 1;
        return wire.text.substring(wire.at - length - 1, wire.at - 1);
    };

    static final Shape<Integer> INTEGER = parts -> parts.count(value -> value);

    static <T> Shape<List<T>> listOf(Shape<T> item) {
        return parts -> {
            int size = parts.count(List::size);
            List<T> items = new ArrayList<>(size);
            for (int i = 0; i < size; i++) {
                items.add(
                        Objects.requireNonNull(parts.wire.pass(parts.whole == null ? null : parts.whole.get(i), item)));
            }
            return List.copyOf(items);
        };
    }

    static <K extends Comparable<K>, V> Shape<Map<K, V>> mapOf(Shape<K> key, Shape<V> value) {
        return parts -> {
            List<K> keys = parts.list(map -> List.copyOf(new TreeMap<>(map).keySet()), key);
            List<V> items = parts.list(map -> List.copyOf(new TreeMap<>(map).values()), value);
            return IntStream.range(0, keys.size()).boxed().collect(Collectors.toMap(keys::get, items::get));
        };
    }

    /** The parts of one value. The getters are called only when writing. */
    static final class Parts<T> {
        private final Wire wire;
        private final @Nullable T whole;

        private Parts(Wire wire, @Nullable T whole) {
            this.wire = wire;
            this.whole = whole;
        }

        long number(ToLongFunction<T> getter) {
            return wire.number(whole == null ? 0 : getter.applyAsLong(whole));
        }

        int count(ToLongFunction<T> getter) {
            return (int) number(getter);
        }

        boolean flag(Predicate<T> getter) {
            return wire.number(whole != null && getter.test(whole) ? 1 : 0) == 1;
        }

        <E extends Enum<E>> E choice(Function<T, E> getter, E[] all) {
            return all[count(value -> List.of(all).indexOf(getter.apply(value)))];
        }

        <P> @Nullable P optional(Getter<T, P> getter, Shape<P> shape) {
            return wire.pass(whole == null ? null : getter.get(whole), shape);
        }

        <P> P part(Getter<T, P> getter, Shape<P> shape) {
            return Objects.requireNonNull(optional(getter, shape));
        }

        String text(Getter<T, String> getter) {
            return part(getter, TEXT);
        }

        <P> List<P> list(Getter<T, List<P>> getter, Shape<P> item) {
            return part(getter, listOf(item));
        }

        /** The parts of the value as one kind of a sealed type, or nothing if it is of another kind. */
        <S extends T> Optional<T> as(Class<S> kind, Shape<S> shape) {
            return flag(kind::isInstance)
                    ? Optional.of(shape.pass(new Parts<>(wire, whole == null ? null : kind.cast(whole))))
                    : Optional.empty();
        }
    }

    /** Gives one part of a value. */
    interface Getter<T, P> {
        @Nullable
        P get(T whole);
    }
}
