package dev.mtt.runtime.function;

import dev.mtt.runtime.DataType;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.time.temporal.TemporalQuery;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link DateTimeFormatter} pattern, with US English names whatever the default locale; make one with {@link #of}.
 * It is a record because the JIT takes a constant record's fields for constants, and so compiles in the layout.
 */
public record DatePattern(
        String pattern,
        DateTimeFormatter formatter,
        @Nullable DateLayout layout,
        boolean hasYear,
        boolean hasMinutes) {
    private static final Recent<String, DatePattern> RECENT = new Recent<>(64, DatePattern::compile);
    static final DatePattern SQL_TIMESTAMP = of("yyyy-MM-dd HH:mm:ss");

    private static DatePattern compile(String pattern) {
        DateTimeFormatter formatter;
        try {
            formatter = DateTimeFormatter.ofPattern(pattern, Locale.US);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new IllegalArgumentException("'" + pattern + "' is not a date pattern. " + e.getMessage() + ".", e);
        } catch (ClassCastException e) {
            // DateTimeFormatterBuilder trips over this, in place of refusing it.
            throw new IllegalArgumentException(
                    "'" + pattern + "' is not a date pattern. A padded number must not touch the next number.", e);
        }
        return new DatePattern(
                pattern, formatter, DateLayout.of(pattern), pattern.contains("yy"), pattern.contains("mm"));
    }

    public static DatePattern of(String pattern) {
        return RECENT.get(pattern);
    }

    /** What parsing gives, by SeaTunnel's rule. */
    public DataType parsedType() {
        if (hasYear) {
            return hasMinutes ? DataType.Simple.TIMESTAMP : DataType.Simple.DATE;
        }
        if (hasMinutes) {
            return DataType.Simple.TIME;
        }
        throw new IllegalArgumentException("The pattern '" + pattern
                + "' needs yy to give a date, mm to give a time, or both to give a timestamp.");
    }

    String format(TemporalAccessor value) {
        String text = layout == null
                ? null
                : layout.format(value.query(TemporalQueries.localDate()), value.query(TemporalQueries.localTime()));
        return text != null ? text : formatSlowly(value);
    }

    private String formatSlowly(TemporalAccessor value) {
        try {
            return formatter.format(value);
        } catch (DateTimeException e) {
            throw new BadValueException("The pattern '" + pattern + "' does not fit the value. " + e.getMessage());
        }
    }

    @Nullable
    LocalDate date(String text) {
        LocalDate date = layout == null ? null : layout.parseDate(text);
        return date != null ? date : parseSlowly(text, LocalDate::from);
    }

    @Nullable
    LocalTime time(String text) {
        LocalTime time = layout == null ? null : layout.parseTime(text);
        return time != null ? time : parseSlowly(text, LocalTime::from);
    }

    @Nullable
    LocalDateTime timestamp(String text) {
        LocalDateTime timestamp = layout == null ? null : layout.parseTimestamp(text);
        return timestamp != null ? timestamp : parseSlowly(text, LocalDateTime::from);
    }

    /** Whether the text parses as {@link #parsedType()}. */
    boolean matches(String text) {
        // Text of the wrong shape is common here, and an exception costs far more than a second reading.
        if (layout == null || !layout.fits(text)) {
            ParsePosition position = new ParsePosition(0);
            if (formatter.parseUnresolved(text, position) == null || position.getIndex() < text.length()) {
                return false;
            }
        }
        return hasYear ? (hasMinutes ? timestamp(text) : date(text)) != null : hasMinutes && time(text) != null;
    }

    /** The text as a value with as many of date, time and offset as the pattern has; null without a date. */
    @Nullable
    Temporal moment(String text) {
        if (layout != null) {
            return layout.hasTime() ? timestamp(text) : date(text);
        }
        return parseSlowly(text, parsed -> {
            LocalTime time = Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
            LocalDateTime timestamp = LocalDate.from(parsed).atTime(time);
            ZoneId zone = parsed.query(TemporalQueries.zone());
            return zone == null
                    ? timestamp
                    : ZonedDateTime.ofLocal(timestamp, zone, parsed.query(TemporalQueries.offset()))
                            .toOffsetDateTime();
        });
    }

    private <T> @Nullable T parseSlowly(String text, TemporalQuery<T> type) {
        try {
            return formatter.parse(text, type);
        } catch (DateTimeException e) {
            return null;
        }
    }

    @Override
    public String toString() {
        return pattern;
    }
}
