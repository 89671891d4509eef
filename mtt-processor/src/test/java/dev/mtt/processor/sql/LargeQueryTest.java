package dev.mtt.processor.sql;

import static dev.mtt.processor.Jobs.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.Jobs;
import dev.mtt.runtime.Dispatcher;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeQueryTest {
    private static final int LONGEST_COMPILED_METHOD = 8_000;

    @Test
    void aThousandComputedColumns() {
        Dispatcher job = compile(
                list(1_000, ", ", i -> "c" + i + " = int"),
                "select " + list(1_000, ", ", i -> "abs(c" + i + ") * 2 + " + i + " as d" + i) + " from t");
        assertThat(Jobs.values(job, IntStream.range(0, 1_000).mapToObj(i -> -i).toArray()))
                .isEqualTo(IntStream.range(0, 1_000).mapToObj(i -> 3 * i).toList());
    }

    @Test
    void listsOfTenThousand() {
        Dispatcher job = compile(
                "n = bigint, s = string",
                "select n from t where n in (" + list(10_000, ", ", i -> "-" + 7_000_000L * i) + ") and s not in ("
                        + list(10_000, ", ", i -> "'雪, " + i + "'") + ")");
        assertThat(Jobs.run(job, row(-69_993_000_000L, "x"), row(1L, "x"), row(0L, "雪, 9999"), row(null, "x")))
                .containsExactly(row(-69_993_000_000L));
    }

    @Test
    void aThousandBranches() {
        Dispatcher job = compile(
                "n = int",
                "select case " + list(1_000, " ", i -> "when n < " + i + " then 'under ' || (n + " + i + ")")
                        + " end as a," + " case n + 1 " + list(1_000, " ", i -> "when " + i + " then " + -i)
                        + " else 1 end as b from t");
        assertThat(Jobs.run(job, row(998), row(999))).containsExactly(row("under 1997", -999), row(null, 1));
    }

    @Test
    void chainsOfAThousand() {
        Dispatcher job = compile(
                "n = int",
                "select " + list(1_000, " + ", i -> "n * " + i) + " as a, " + list(1_000, " || ", i -> "n")
                        + " as b, coalesce("
                        + list(1_000, ", ", i -> "nullif(n / " + (i + 1) + ", 0)") + ") as c from t where "
                        + list(1_000, " or ", i -> "n = " + 2 * i));
        assertThat(Jobs.run(job, row(2), row(3))).containsExactly(row(999_000, "2".repeat(1_000), 2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (1 +                    | )          | 201
            abs(                    | )          | 1
            coalesce(nullif(n, 1),  | )          | 1
            case when n > 0 then    | else 0 end | 1
            case n when 0 then 0 else | end      | 1
            cast(                   | as int)    | 1
            """)
    void nestingWorksUpToTheLimit(String before, String after, int expected) {
        int levels = before.contains("nullif") ? 199 : 200;
        IntFunction<String> nested =
                n -> "select " + (before + " ").repeat(n) + "n" + (" " + after).repeat(n) + " as x from t";
        assertThat(Jobs.values(compile("n = int", nested.apply(levels)), 1)).containsExactly(expected);
        assertTooDeep(nested.apply(levels + 1));
        assertTooDeep(nested.apply(20_000));
    }

    @Test
    void runsOfOperatorsAreNestingToo() {
        assertTooDeep("select " + "not ".repeat(201) + "n > 0 from t");
        assertTooDeep("select " + "not ".repeat(50_000) + "n > 0 from t");
        assertTooDeep("select n" + "::int".repeat(50_000) + " from t");
        assertTooDeep("select n" + " at time zone 'UTC'".repeat(10_000) + " from t");
    }

    private static void assertTooDeep(String query) {
        assertThat(Jobs.errors(Queries.job("n = int", query)))
                .singleElement()
                .asString()
                .contains("nested more than 200 levels");
    }

    private static Dispatcher compile(String fields, String query) {
        var job = Jobs.load(Queries.job(fields, query));
        assertThat(Jobs.longestMethod(job)).isLessThan(LONGEST_COMPILED_METHOD);
        return job.dispatcher();
    }

    private static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }
}
