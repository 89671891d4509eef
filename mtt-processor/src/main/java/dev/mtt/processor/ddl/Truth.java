package dev.mtt.processor.ddl;

/** Whether a condition holds, as far as the scripts tell. */
enum Truth {
    NO,
    PERHAPS,
    YES;

    static Truth of(boolean holds) {
        return holds ? YES : NO;
    }

    Truth not() {
        return this == PERHAPS ? PERHAPS : of(this == NO);
    }

    Truth and(Truth other) {
        return compareTo(other) < 0 ? this : other;
    }
}
