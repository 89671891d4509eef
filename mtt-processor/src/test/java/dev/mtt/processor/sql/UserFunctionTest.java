package dev.mtt.processor.sql;

import static dev.mtt.processor.Jobs.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.Jobs;
import dev.mtt.processor.diagnostic.Problem;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class UserFunctionTest {
    private static final String METHODS = """
            @SqlFunction public static String kind(long value) { return "long"; }
            @SqlFunction public static String kind(double value) { return "double"; }
            @SqlFunction public static String kind(Object value) { return "object"; }
            @SqlFunction({"or_dash", "dashed"}) public static String orDash(@Nullable String text) { return text == null ? "-" : text; }
            @SqlFunction public static long boxed(@Nullable Long value) { return value == null ? -1 : value; }
            @SqlFunction public static int total(int... values) { return java.util.Arrays.stream(values).sum(); }
            @SqlFunction public static int size(Object[] array) { return array.length; }
            @SqlFunction public static int count(Object... values) { return values.length; }
            @SqlFunction public static int hours(java.time.LocalDateTime time) { return time.getHour(); }
            @SqlFunction public static String[] letters(String text) { return text.split(""); }
            @SqlFunction public static int entries(java.util.Map<?, ?> map) { return map.size(); }
            @SqlFunction @ColumnType("decimal(10,2)")
            public static java.math.BigDecimal cents(java.math.BigDecimal value) { return value.movePointLeft(2); }
            """;

    @Test
    void overloadsAreChosenByType() {
        Queries.check(
                METHODS,
                "i = int, f = float, s = string, n = string, d = date",
                row(250, 1f, "ab", null, LocalDate.of(2024, 2, 29)),
                """
                kind(i) => string long
                KIND(f) => string double
                kind(s) => string object
                kind(n) => string null
                or_dash(n) => string -
                dashed(null) => string -
                boxed(i) => bigint 250
                boxed(null) => bigint -1
                total() => int 0
                total(i, 1, 2) => int 253
                size(letters(s)) => int 2
                count(letters(s)) => int 1
                hours(d) => int 0
                entries(map('a', i)) => int 1
                cents(i) => decimal(10,2) 2.50
                cents(0.5) => decimal(10,2) 0.01
                """);
    }

    @Test
    void aNumberIsNeverNarrowed() {
        assertThat(problems("select total(b) from dual", METHODS))
                .containsExactly(
                        "job.conf:4:8: [SqlType] In table db.t, TOTAL cannot take b (bigint). It takes (int...).");
    }

    @Test
    void theUsersNamesAreSuggested() {
        assertThat(problems("select or_dahs(b) from dual", METHODS))
                .containsExactly(
                        "job.conf:4:8: [UnknownFunction] There is no function \"or_dahs\". Did you mean \"OR_DASH\"?");
    }

    @Test
    void aBuiltInNameIsNeverSilentlyPreferred() {
        assertThat(problems("select md5(b) from dual", "@SqlFunction public static long md5(long b) { return b; }"))
                .singleElement()
                .asString()
                .startsWith("job.conf:4:8: [AmbiguousFunction] MD5 is built in");
    }

    @Test
    void aDeclaredTypeMustFitTheMethod() {
        assertThat(problems(
                        "select f(b) from dual",
                        "@SqlFunction @ColumnType(\"decimal(5,2)\") public static String f(long b) { return null; }"))
                .singleElement()
                .asString()
                .contains("decimal(5,2)", "String");
    }

    private static List<String> problems(String query, String members) {
        return Jobs.load(Queries.job("b = bigint", query), members).problems().stream()
                .map(Problem::toString)
                .toList();
    }
}
