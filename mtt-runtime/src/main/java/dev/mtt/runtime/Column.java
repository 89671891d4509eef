package dev.mtt.runtime;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table. Only the name and type bear on rows; the rest is carried along for sinks.
 *
 * @param length the greatest length, or 0 if none is declared
 * @param scale the fractional digits of a time, or the dimension of a vector
 * @param sourceType the type as the source database spells it
 * @param sinkType the type that a sink should create the column with
 */
public record Column(
        String name,
        DataType type,
        boolean nullable,
        long length,
        @Nullable Integer scale,
        @Nullable String defaultValue,
        @Nullable String comment,
        @Nullable String sourceType,
        @Nullable String sinkType)
        implements Serializable {

    /** A nullable column with no other attribute. */
    public static Column of(String name, DataType type) {
        return new Column(name, type, true, 0, null, null, null, null, null);
    }

    public Column withName(String name) {
        return new Column(name, type, nullable, length, scale, defaultValue, comment, sourceType, sinkType);
    }

    public Column withType(DataType type) {
        return new Column(name, type, nullable, length, scale, defaultValue, comment, sourceType, sinkType);
    }

    public Column withNullable(boolean nullable) {
        return new Column(name, type, nullable, length, scale, defaultValue, comment, sourceType, sinkType);
    }

    public Column withLength(long length) {
        return new Column(name, type, nullable, length, scale, defaultValue, comment, sourceType, sinkType);
    }

    public Column withScale(@Nullable Integer scale) {
        return new Column(name, type, nullable, length, scale, defaultValue, comment, sourceType, sinkType);
    }

    public Column withDefaultValue(@Nullable String defaultValue) {
        return new Column(name, type, nullable, length, scale, defaultValue, comment, sourceType, sinkType);
    }

    public Column withComment(@Nullable String comment) {
        return new Column(name, type, nullable, length, scale, defaultValue, comment, sourceType, sinkType);
    }

    public Column withSourceType(@Nullable String sourceType) {
        return new Column(name, type, nullable, length, scale, defaultValue, comment, sourceType, sinkType);
    }

    public Column withSinkType(@Nullable String sinkType) {
        return new Column(name, type, nullable, length, scale, defaultValue, comment, sourceType, sinkType);
    }
}
