package dev.mtt.runtime.function;

import dev.mtt.annotations.SqlFunction;
import dev.mtt.runtime.support.NeverFails;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.format.TextStyle;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.stream.Stream;

/** The parts of dates and times. There is one overload for each type that has the part, so others fail the build. */
public final class CalendarFunctions {
    private static final String[] DAY_NAMES = Stream.of(DayOfWeek.values())
            .map(day -> day.getDisplayName(TextStyle.FULL, Locale.US))
            .toArray(String[]::new);
    private static final String[] MONTH_NAMES = Stream.of(Month.values())
            .map(month -> month.getDisplayName(TextStyle.FULL, Locale.US))
            .toArray(String[]::new);

    private CalendarFunctions() {}

    @SqlFunction("YEAR")
    @NeverFails
    public static int year(LocalDate date) {
        return date.getYear();
    }

    @SqlFunction("YEAR")
    @NeverFails
    public static int year(LocalDateTime timestamp) {
        return year(timestamp.toLocalDate());
    }

    @SqlFunction("YEAR")
    @NeverFails
    public static int year(OffsetDateTime timestamp) {
        return year(timestamp.toLocalDate());
    }

    @SqlFunction("QUARTER")
    @NeverFails
    public static int quarter(LocalDate date) {
        return (date.getMonthValue() + 2) / 3;
    }

    @SqlFunction("QUARTER")
    @NeverFails
    public static int quarter(LocalDateTime timestamp) {
        return quarter(timestamp.toLocalDate());
    }

    @SqlFunction("QUARTER")
    @NeverFails
    public static int quarter(OffsetDateTime timestamp) {
        return quarter(timestamp.toLocalDate());
    }

    @SqlFunction("MONTH")
    @NeverFails
    public static int month(LocalDate date) {
        return date.getMonthValue();
    }

    @SqlFunction("MONTH")
    @NeverFails
    public static int month(LocalDateTime timestamp) {
        return month(timestamp.toLocalDate());
    }

    @SqlFunction("MONTH")
    @NeverFails
    public static int month(OffsetDateTime timestamp) {
        return month(timestamp.toLocalDate());
    }

    @SqlFunction("WEEK")
    @NeverFails
    public static int week(LocalDate date) {
        return date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    }

    @SqlFunction("WEEK")
    @NeverFails
    public static int week(LocalDateTime timestamp) {
        return week(timestamp.toLocalDate());
    }

    @SqlFunction("WEEK")
    @NeverFails
    public static int week(OffsetDateTime timestamp) {
        return week(timestamp.toLocalDate());
    }

    @SqlFunction("DAY_OF_YEAR")
    @NeverFails
    public static int dayOfYear(LocalDate date) {
        return date.getDayOfYear();
    }

    @SqlFunction("DAY_OF_YEAR")
    @NeverFails
    public static int dayOfYear(LocalDateTime timestamp) {
        return dayOfYear(timestamp.toLocalDate());
    }

    @SqlFunction("DAY_OF_YEAR")
    @NeverFails
    public static int dayOfYear(OffsetDateTime timestamp) {
        return dayOfYear(timestamp.toLocalDate());
    }

    @SqlFunction("DAY_OF_MONTH")
    @NeverFails
    public static int dayOfMonth(LocalDate date) {
        return date.getDayOfMonth();
    }

    @SqlFunction("DAY_OF_MONTH")
    @NeverFails
    public static int dayOfMonth(LocalDateTime timestamp) {
        return dayOfMonth(timestamp.toLocalDate());
    }

    @SqlFunction("DAY_OF_MONTH")
    @NeverFails
    public static int dayOfMonth(OffsetDateTime timestamp) {
        return dayOfMonth(timestamp.toLocalDate());
    }

    @SqlFunction("DAY_OF_WEEK")
    @NeverFails
    public static int dayOfWeek(LocalDate date) {
        return date.getDayOfWeek().getValue();
    }

    @SqlFunction("DAY_OF_WEEK")
    @NeverFails
    public static int dayOfWeek(LocalDateTime timestamp) {
        return dayOfWeek(timestamp.toLocalDate());
    }

    @SqlFunction("DAY_OF_WEEK")
    @NeverFails
    public static int dayOfWeek(OffsetDateTime timestamp) {
        return dayOfWeek(timestamp.toLocalDate());
    }

    @SqlFunction("DAYNAME")
    @NeverFails
    public static String dayName(LocalDate date) {
        return DAY_NAMES[dayOfWeek(date) - 1];
    }

    @SqlFunction("DAYNAME")
    @NeverFails
    public static String dayName(LocalDateTime timestamp) {
        return dayName(timestamp.toLocalDate());
    }

    @SqlFunction("DAYNAME")
    @NeverFails
    public static String dayName(OffsetDateTime timestamp) {
        return dayName(timestamp.toLocalDate());
    }

    @SqlFunction("MONTHNAME")
    @NeverFails
    public static String monthName(LocalDate date) {
        return MONTH_NAMES[month(date) - 1];
    }

    @SqlFunction("MONTHNAME")
    @NeverFails
    public static String monthName(LocalDateTime timestamp) {
        return monthName(timestamp.toLocalDate());
    }

    @SqlFunction("MONTHNAME")
    @NeverFails
    public static String monthName(OffsetDateTime timestamp) {
        return monthName(timestamp.toLocalDate());
    }

    @SqlFunction("HOUR")
    @NeverFails
    public static int hour(LocalTime time) {
        return time.getHour();
    }

    @SqlFunction("HOUR")
    @NeverFails
    public static int hour(LocalDateTime timestamp) {
        return hour(timestamp.toLocalTime());
    }

    @SqlFunction("HOUR")
    @NeverFails
    public static int hour(OffsetDateTime timestamp) {
        return hour(timestamp.toLocalTime());
    }

    @SqlFunction("MINUTE")
    @NeverFails
    public static int minute(LocalTime time) {
        return time.getMinute();
    }

    @SqlFunction("MINUTE")
    @NeverFails
    public static int minute(LocalDateTime timestamp) {
        return minute(timestamp.toLocalTime());
    }

    @SqlFunction("MINUTE")
    @NeverFails
    public static int minute(OffsetDateTime timestamp) {
        return minute(timestamp.toLocalTime());
    }

    @SqlFunction("SECOND")
    @NeverFails
    public static int second(LocalTime time) {
        return time.getSecond();
    }

    @SqlFunction("SECOND")
    @NeverFails
    public static int second(LocalDateTime timestamp) {
        return second(timestamp.toLocalTime());
    }

    @SqlFunction("SECOND")
    @NeverFails
    public static int second(OffsetDateTime timestamp) {
        return second(timestamp.toLocalTime());
    }
}
