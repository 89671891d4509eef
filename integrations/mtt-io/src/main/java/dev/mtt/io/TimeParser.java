package dev.mtt.io;

import dev.mtt.runtime.DataType;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads dates and times: ISO 8601, the spellings that can mean only one day, and the user's own pattern. */
final class TimeParser implements ValueParser {
    private static final List<String> PLAIN_DAYS =
            List.of("uuuu-M-d", "uuuu/M/d", "uuuu.M.d", "d.M.uuuu", "d MMM uuuu", "d-MMM-uuuu", "MMM d, uuuu");
    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int TIMESTAMP_LENGTH = "2024-01-31T23:59:59".length();
    private static final int NANO_DIGITS = 9;

    private final DataType.Simple type;
    private final @Nullable String pattern;
    /** Made when first needed, with the one that fitted last in front. */
    private final List<DateTimeFormatter> spellings = new ArrayList<>();

    TimeParser(DataType.Simple type, @Nullable String pattern) {
        this.type = type;
        this.pattern = pattern;
    }

    static void check(String pattern) {
        LocalDate day = LocalDate.of(1987, 11, 23);
        try {
            if (LocalDate.from(spelling(pattern)
                            .parse(DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
                                    .format(day)))
                    .equals(day)) {
                return;
            }
        } catch (DateTimeException | IllegalArgumentException e) {
            // Said below.
        }
        throw new IllegalArgumentException(
                Texts.quoted(pattern) + " is not a pattern of a day, month and four-digit year, such as d/M/yyyy.");
    }

    @Override
    public @Nullable Object parse(String text) {
        try {
            Object value = pattern == null ? iso(text) : null;
            return value != null || text.isBlank() ? value : convert(spelled(text.strip()), text);
        } catch (DateTimeException e) {
            throw unreadable(text);
        }
    }

    /** The usual spellings, read many times faster than a formatter would; null for any other. */
    private @Nullable Object iso(String text) {
        int length = text.length();
        if (length < DATE_LENGTH || text.charAt(4) != '-' || text.charAt(7) != '-') {
            return null;
        }
        int year = number(text, 0, 4);
        int month = number(text, 5, 7);
        int day = number(text, 8, 10);
        if ((year | month | day) < 0) {
            return null;
        }
        if (type == DataType.Simple.DATE && length == DATE_LENGTH) {
            return LocalDate.of(year, month, day);
        }
        if (type != DataType.Simple.TIMESTAMP
                || length < TIMESTAMP_LENGTH
                || (text.charAt(10) != 'T' && text.charAt(10) != ' ')
                || text.charAt(13) != ':'
                || text.charAt(16) != ':') {
            return null;
        }
        int hour = number(text, 11, 13);
        int minute = number(text, 14, 16);
        int second = number(text, 17, 19);
        int nano = length == TIMESTAMP_LENGTH ? 0 : fraction(text);
        return (hour | minute | second | nano) < 0
                ? null
                : LocalDateTime.of(year, month, day, hour, minute, second, nano);
    }

    private static int fraction(String text) {
        int digits = text.length() - TIMESTAMP_LENGTH - 1;
        if (text.charAt(TIMESTAMP_LENGTH) != '.' || digits < 1 || digits > NANO_DIGITS) {
            return -1;
        }
        int nano = number(text, TIMESTAMP_LENGTH + 1, text.length());
        for (int i = digits; i < NANO_DIGITS; i++) {
            nano *= 10;
        }
        return nano;
    }

    private static int number(String text, int from, int to) {
        int value = 0;
        for (int i = from; i < to; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }

    private TemporalAccessor spelled(String text) {
        if (spellings.isEmpty()) {
            if (type == DataType.Simple.TIME) {
                spellings.add(strict(time(new DateTimeFormatterBuilder().parseCaseInsensitive())));
            } else {
                (pattern == null ? PLAIN_DAYS : List.of(pattern)).forEach(day -> spellings.add(spelling(day)));
            }
        }
        for (int i = 0; i < spellings.size(); i++) {
            try {
                TemporalAccessor parsed = spellings.get(i).parse(text);
                Collections.swap(spellings, 0, i);
                return parsed;
            } catch (DateTimeException e) {
                // Another spelling may fit.
            }
        }
        throw unreadable(text);
    }

    private Object convert(TemporalAccessor parsed, String text) {
        if (type == DataType.Simple.TIME) {
            return LocalTime.from(parsed);
        }
        LocalTime time = Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
        LocalDateTime local = LocalDate.from(parsed).atTime(time);
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        if (type == DataType.Simple.TIMESTAMP_TZ) {
            if (offset == null) {
                throw BadRecord.value(text, "lacks the offset that timestamp_tz needs, such as Z or +02:00.");
            }
            return local.atOffset(offset);
        }
        if (offset != null && !offset.equals(ZoneOffset.UTC)) {
            throw BadRecord.value(text, "has an offset, which " + type + " would lose. Declare it as timestamp_tz.");
        }
        if (type == DataType.Simple.DATE && !time.equals(LocalTime.MIDNIGHT)) {
            throw BadRecord.value(text, "has a time of day, which date would lose. Declare it as timestamp.");
        }
        return type == DataType.Simple.DATE ? local.toLocalDate() : local;
    }

    private static DateTimeFormatter spelling(String day) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                // A year of the era would need the era too.
                .appendPattern(day.replace('y', 'u'))
                .optionalStart()
                .appendPattern("['T'][ ]");
        return strict(time(builder).appendPattern("[[ ]XXXXX][[ ]XX][[ ]X]"));
    }

    private static DateTimeFormatterBuilder time(DateTimeFormatterBuilder builder) {
        return builder.appendPattern("H:mm")
                .optionalStart()
                .appendPattern(":ss")
                .appendFraction(ChronoField.NANO_OF_SECOND, 0, NANO_DIGITS, true)
                .optionalEnd();
    }

    private static DateTimeFormatter strict(DateTimeFormatterBuilder builder) {
        return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }

    private BadRecord unreadable(String text) {
        if (type == DataType.Simple.TIME) {
            return BadRecord.value(text, "is not a time of day, such as 23:59:59.");
        }
        if (pattern != null) {
            return BadRecord.value(text, "is not a " + type + " whose day is written " + pattern + ".");
        }
        String example = type == DataType.Simple.DATE ? "2024-01-31" : "2024-01-31 23:59:59";
        return BadRecord.value(
                text,
                "is not a " + type + " such as " + example
                        + ". For another order of day and month, pass --date-format d/M/yyyy or M/d/yyyy.");
    }
}
