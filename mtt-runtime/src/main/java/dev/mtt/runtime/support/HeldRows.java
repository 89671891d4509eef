package dev.mtt.runtime.support;

import dev.mtt.runtime.Row;
import java.util.Arrays;
import java.util.function.Consumer;

/** Keeps the results of one input row until nothing can fail any more. */
public final class HeldRows {
    private Row[] rows = new Row[4];
    private int[] lanes = new int[4];
    private int size;

    public int size() {
        return size;
    }

    public void add(int lane, Row row) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, size * 2);
            lanes = Arrays.copyOf(lanes, size * 2);
        }
        rows[size] = row;
        lanes[size++] = lane;
    }

    /** Takes back all but the first rows. */
    public void keep(int count) {
        size = count;
    }

    /** Hands the rows over, lane by lane. */
    public void release(Consumer<Row> out) {
        for (int lane = 0, left = size; left > 0; lane++) {
            for (int i = 0; i < size; i++) {
                if (lanes[i] == lane) {
                    out.accept(rows[i]);
                    left--;
                }
            }
        }
    }
}
