package dev.mtt.runtime.debezium;

import static dev.mtt.runtime.debezium.ScalarCodecs.whole;
import static java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME;

import dev.mtt.runtime.DataType;
import dev.mtt.runtime.DataType.Simple;
import dev.mtt.runtime.function.BadValueException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Dates and times, in each of Debezium's {@code time.precision.mode}s. */
final class TimeCodecs {
    private static final long SECOND = 1_000_000_000;
    private static final long MILLI = 1_000_000;
    private static final long MICRO = 1_000;

    private TimeCodecs() {}

    /** Gives null for a wire type that is not a date or time. */
    static @Nullable WireCodec of(WireType wire, @Nullable DataType wanted, ZoneId zone) {
        return switch (wire.name()) {
            case WireType.TIME + "Date", WireType.CONNECT + "Date" ->
                new WireCodec(
                        Simple.DATE,
                        raw -> LocalDate.ofEpochDay(whole(raw)),
                        value -> Math.toIntExact(((LocalDate) value).toEpochDay()));
            case WireType.TIME + "Time", WireType.CONNECT + "Time" ->
                new WireCodec(Simple.TIME, raw -> timeOfDay(raw, MILLI));
            case WireType.TIME + "MicroTime" -> time(MICRO);
            case WireType.TIME + "NanoTime" -> time(1);
            case WireType.TIME + "Timestamp", WireType.CONNECT + "Timestamp" -> timestamp(MILLI);
            case WireType.TIME + "MicroTimestamp" -> timestamp(MICRO);
            case WireType.TIME + "NanoTimestamp" -> timestamp(1);
            case WireType.TIME + "ZonedTimestamp" -> zonedTimestamp(wanted, zone);
            case WireType.TIME + "IsoTimestamp" -> zonedTimestamp(wanted, ZoneOffset.UTC);
            case WireType.TIME + "ZonedTime", WireType.TIME + "IsoTime" ->
                new WireCodec(
                        Simple.TIME,
                        raw -> OffsetTime.parse((String) raw)
                                .withOffsetSameInstant(ZoneOffset.UTC)
                                .toLocalTime());
            case WireType.TIME + "IsoDate" ->
                new WireCodec(Simple.DATE, raw -> LocalDate.parse((String) raw, DateTimeFormatter.ISO_DATE));
            case WireType.TIME + "MicroDuration" -> wanted == Simple.STRING ? interval() : null;
            default -> null;
        };
    }

    private static WireCodec time(long unit) {
        return new WireCodec(
                Simple.TIME, raw -> timeOfDay(raw, unit), value -> ((LocalTime) value).toNanoOfDay() / unit);
    }

    private static LocalTime timeOfDay(Object raw, long unit) {
        long count = whole(raw);
        if (count < 0 || count > LocalTime.MAX.toNanoOfDay() / unit) {
            throw new BadValueException("the time is negative or 24 hours or more, so it is not a time of day");
        }
        return LocalTime.ofNanoOfDay(count * unit);
    }

    /** The wall clock, counted as if it were in UTC. */
    private static WireCodec timestamp(long unit) {
        long perSecond = SECOND / unit;
        return new WireCodec(
                Simple.TIMESTAMP,
                raw -> {
                    long count = whole(raw);
                    int nanos = (int) (Math.floorMod(count, perSecond) * unit);
                    return LocalDateTime.ofEpochSecond(Math.floorDiv(count, perSecond), nanos, ZoneOffset.UTC);
                },
                value -> {
                    LocalDateTime time = (LocalDateTime) value;
                    long seconds = time.toEpochSecond(ZoneOffset.UTC);
                    return Math.addExact(
                            Math.multiplyExact(seconds, perSecond), time.get(ChronoField.NANO_OF_SECOND) / unit);
                });
    }

    private static WireCodec zonedTimestamp(@Nullable DataType wanted, ZoneId zone) {
        if (wanted == Simple.TIMESTAMP_TZ) {
            return new WireCodec(
                    Simple.TIMESTAMP_TZ,
                    raw -> OffsetDateTime.parse((String) raw),
                    value -> ISO_OFFSET_DATE_TIME.format((OffsetDateTime) value));
        }
        return new WireCodec(
                Simple.TIMESTAMP,
                raw -> OffsetDateTime.parse((String) raw)
                        .atZoneSameInstant(zone)
                        .toLocalDateTime());
    }

    /** PostgreSQL's interval is a string column, here in ISO 8601 form. */
    private static WireCodec interval() {
        return new WireCodec(
                Simple.STRING, raw -> Duration.of(whole(raw), ChronoUnit.MICROS).toString());
    }
}
