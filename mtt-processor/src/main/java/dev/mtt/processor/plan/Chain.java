package dev.mtt.processor.plan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list that shares its start with the one that it grew from, so that a job of many blocks takes linear memory. */
final class Chain<T> {
    private final @Nullable Chain<T> before;
    private final @Nullable T last;

    private Chain(@Nullable Chain<T> before, @Nullable T last) {
        this.before = before;
        this.last = last;
    }

    static <T> Chain<T> empty() {
        return new Chain<>(null, null);
    }

    Chain<T> then(T next) {
        return new Chain<>(this, next);
    }

    List<T> toList() {
        Deque<T> items = new ArrayDeque<>();
        for (Chain<T> at = this; at != null && at.last != null; at = at.before) {
            items.push(at.last);
        }
        return List.copyOf(items);
    }
}
