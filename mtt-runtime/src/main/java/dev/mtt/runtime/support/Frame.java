package dev.mtt.runtime.support;


import org.jspecify.annotations.Nullable;

/** The variables of a plan that is too large for one method. */
public final class Frame {
    public final @Nullable Object[] slots;
    public int step;

    public Frame(int size) {
        this.slots = new Object[size];
    }
}
