package dev.mtt.processor.plan;

import dev.mtt.processor.ir.Step;
import org.jspecify.annotations.Nullable;

/**
 * A step and all the steps before it. Flows that part at a fan-out keep their common trail, by identity, so the
 * common steps run once.
 */
final class Trail {
    final @Nullable Trail before;
    final @Nullable Step step;

    /** Whether this is where the handler of the attempt before it starts. */
    final boolean startsHandler;

    private Trail(@Nullable Trail before, @Nullable Step step, boolean startsHandler) {
        this.before = before;
        this.step = step;
        this.startsHandler = startsHandler;
    }

    static Trail start() {
        return new Trail(null, null, false);
    }

    Trail then(Step next) {
        return new Trail(this, next, false);
    }

    Trail handler() {
        return new Trail(this, null, true);
    }
}
