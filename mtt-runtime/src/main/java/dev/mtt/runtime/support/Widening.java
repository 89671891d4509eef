package dev.mtt.runtime.support;

import dev.mtt.runtime.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Turns a value of a narrower type into the type that a job was compiled for, without loss. */
final class Widening {
    private static final List<DataType> INTEGERS =
            List.of(DataType.Simple.TINYINT, DataType.Simple.SMALLINT, DataType.Simple.INT, DataType.Simple.BIGINT);
    private static final List<Integer> DIGITS = List.of(3, 5, 10, 19);

    private Widening() {}

    /**
     * The conversion for values that are not null, or nothing if the types do not fit.
     *
     * @param computedWith whether a step reads the column; integers then stay integers, since they divide differently
     */
    static Optional<UnaryOperator<Object>> between(DataType actual, DataType compiled, boolean computedWith) {
        int rank = INTEGERS.indexOf(actual);
        if (rank >= 0 && rank < INTEGERS.indexOf(compiled)) {
            return Optional.of(
                    switch ((DataType.Simple) compiled) {
                        case SMALLINT -> value -> ((Number) value).shortValue();
                        case INT -> value -> ((Number) value).intValue();
                        default -> value -> ((Number) value).longValue();
                    });
        }
        if (actual == DataType.Simple.FLOAT && compiled == DataType.Simple.DOUBLE) {
            return Optional.of(value -> ((Float) value).doubleValue());
        }
        if (compiled instanceof DataType.Decimal wide) {
            int wholeDigits = wide.precision() - wide.scale();
            if (actual instanceof DataType.Decimal narrow
                    && narrow.scale() <= wide.scale()
                    && narrow.precision() - narrow.scale() <= wholeDigits) {
                return Optional.of(value -> narrow.scale() == wide.scale() ? value : padded((BigDecimal) value, wide));
            }
            if (rank >= 0 && !computedWith && DIGITS.get(rank) <= wholeDigits) {
                return Optional.of(value -> padded(BigDecimal.valueOf(((Number) value).longValue()), wide));
            }
        }
        return Optional.empty();
    }

    private static BigDecimal padded(BigDecimal value, DataType.Decimal type) {
        return value.setScale(Math.max(value.scale(), type.scale()));
    }
}
