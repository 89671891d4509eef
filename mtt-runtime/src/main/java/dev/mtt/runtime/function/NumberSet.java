package dev.mtt.runtime.function;

import dev.mtt.runtime.support.NeverFails;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.Stream;

/** The numbers of a long IN list. They come packed in one string, which takes no bytecode however long it is. */
public final class NumberSet {
    private final long[] sorted;

    private NumberSet(long[] sorted) {
        this.sorted = sorted;
    }

    /** Whole numbers, between commas. */
    public static NumberSet ofIntegers(String packed) {
        return new NumberSet(
                Stream.of(packed.split(",")).mapToLong(Long::parseLong).sorted().toArray());
    }

    /** Any numbers, between commas, for {@link #hasDouble} alone. */
    public static NumberSet ofDoubles(String packed) {
        return new NumberSet(Stream.of(packed.split(","))
                .mapToLong(item -> bits(Double.parseDouble(item)))
                .sorted()
                .toArray());
    }

    @NeverFails
    public boolean hasInteger(long value) {
        return Arrays.binarySearch(sorted, value) >= 0;
    }

    @NeverFails
    public boolean hasDecimal(BigDecimal value) {
        long whole = value.longValue();
        return hasInteger(whole) && value.compareTo(BigDecimal.valueOf(whole)) == 0;
    }

    @NeverFails
    public boolean hasDouble(double value) {
        return hasInteger(bits(value));
    }

    /** Adding zero makes the two zeros one. */
    private static long bits(double value) {
        return Double.doubleToLongBits(value + 0.0);
    }
}
