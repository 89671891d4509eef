package dev.mtt.runtime.function;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Dates and times in the spellings that are found in JSON and in job files. The year comes first, so none is
 * ambiguous. Text in another spelling, or a day that does not exist, throws {@link DateTimeException}.
 */
final class TemporalText {
    private static final String FRACTION = "(?:\\.(\\d{1,9}))?";
    private static final String CLOCK = "(\\d\\d?)[:时](\\d\\d?)(?:[:分](\\d\\d?)" + FRACTION + "秒?|分)?";
    private static final String OFFSET = " ?(Z|[+-]\\d\\d(?::?\\d\\d)?)?";
    private static final Pattern TIME = Pattern.compile(CLOCK);

    /** Both have the groups year, month, day, hour, minute, second, fraction and offset. */
    private static final List<Pattern> MOMENTS = List.of(
            Pattern.compile("(\\d{4})[-/.年](\\d\\d?)[-/.月](\\d\\d?)日?(?:(?:[ T]|(?<=日))" + CLOCK + OFFSET + ")?"),
            Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:[ T]?(\\d\\d)(\\d\\d)(\\d\\d)" + FRACTION + OFFSET + ")?"));

    private static final int HOUR_GROUP = 4;
    private static final int OFFSET_GROUP = 8;

    private TemporalText() {}

    /** The day as it is written, whatever time follows it. */
    static LocalDate date(String text) {
        return local(moment(text)).toLocalDate();
    }

    static LocalTime time(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw new DateTimeException(text);
        }
        return clock(time, 1);
    }

    /** An offset is refused, since dropping it would give another instant. */
    static LocalDateTime timestamp(String text) {
        Matcher moment = moment(text);
        if (moment.start(OFFSET_GROUP) >= 0) {
            throw new DateTimeException(text);
        }
        return local(moment);
    }

    static OffsetDateTime timestampWithOffset(String text) {
        Matcher moment = moment(text);
        if (moment.start(OFFSET_GROUP) < 0) {
            throw new DateTimeException(text);
        }
        return local(moment).atOffset(ZoneOffset.of(moment.group(OFFSET_GROUP)));
    }

    private static Matcher moment(String text) {
        for (Pattern spelling : MOMENTS) {
            Matcher moment = spelling.matcher(text);
            if (moment.matches()) {
                return moment;
            }
        }
        throw new DateTimeException(text);
    }

    private static LocalDateTime local(Matcher moment) {
        return LocalDate.of(number(moment, 1), number(moment, 2), number(moment, 3))
                .atTime(clock(moment, HOUR_GROUP));
    }

    private static LocalTime clock(Matcher match, int hourGroup) {
        int fraction = hourGroup + 3;
        int nanos = number(match, fraction);
        for (int digits = match.end(fraction) - match.start(fraction); digits < 9; digits++) {
            nanos *= 10;
        }
        return LocalTime.of(
                number(match, hourGroup), number(match, hourGroup + 1), number(match, hourGroup + 2), nanos);
    }

    private static int number(Matcher match, int group) {
        String digits = match.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
