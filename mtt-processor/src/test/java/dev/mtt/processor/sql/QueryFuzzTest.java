package dev.mtt.processor.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.mtt.processor.Jobs;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.TransformException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.ValueSource;

/** Any query gives a clean diagnostic, or Java that compiles and whose rows have the declared types. */
class QueryFuzzTest {
    private static final String FIELDS =
            "t = tinyint, h = smallint, i = int, b = bigint, f = float, d = double, m = \"decimal(9,2)\","
                    + " s = string, p = boolean, y = bytes, e = date, c = time, z = timestamp, a = \"array<int>\", k = \"map<string,string>\","
                    + " r { x = int }, n = \"null\", v = float_vector";
    private static final Row FULL = Jobs.row(
            (byte) 1,
            (short) 2,
            3,
            4L,
            0.5f,
            -1.5,
            new BigDecimal("1.25"),
            "12",
            true,
            new byte[] {65},
            LocalDate.of(2024, 2, 29),
            LocalTime.NOON,
            LocalDateTime.of(2024, 1, 1, 0, 0),
            new Integer[] {1, null},
            Map.of("x", "y"),
            Jobs.row(1),
            null,
            ByteBuffer.allocate(8));

    private static final List<String> LEAVES =
            List.of(("t h i b f d m s p y e c z a k r n v r.x k.x null true 0 1 -1 2.5 3000000000"
                            + " 99999999999999999999 '' 'a' '1' 'a%' 'DAY' 'UTC' 'yyyy-MM-dd' date'2024-01-01' current_time")
                    .split(" "));
    private static final List<String> FORMS =
            List.of(("(? + ?);(? - ?);(? * ?);(? / ?);(? % ?);(? || ?);(-?);(not ?);(? and ?);(? or ?);"
                            + "(? = ?);(? <> ?);(? < ?);(? is null);(? is true);(? in (?, ?));(? not in (1, 2, 3, 4, 5, ?));(? between ? and ?);"
                            + "(? like ?);(? rlike ?);(? at time zone ?);case when ? then ? end;case ? when ? then ? else ? end;extract(day from ?);"
                            + "cast(? as #);try_cast(? as #);coalesce(?, ?);nullif(?, ?);array(?, ?);@();@(?);@(?);@(?, ?);@(?, ?);@(?, ?, ?)")
                    .split(";"));
    private static final List<String> TYPES = List.of(
            "string boolean tinyint smallint int bigint float double decimal(5,1) bytes date time timestamp timestamp_tz"
                    .split(" "));
    private static final List<String> FUNCTIONS = List.copyOf(Functions.builtInNames());

    @ValueSource(
            strings = {
                "select *, i + 1 as j from t lateral view outer explode(a) as x where s like 'a%' escape '!' and b in (1, 2) -- c",
                "select case when p then cast(s as decimal(5,1)) else -m end, trim(both 'a' from s), r.x, `k`.`x` y2 from t;",
                "select extract(year from date '2024-01-01'), z at time zone 'UTC', i::string || '${x}' from t where not i between 1 and 2"
            })
    @FuzzTest(maxDuration = "60s")
    void refusesOrRunsAnyText(String query) {
        if (query != null) {
            refusesOrRuns(query);
        }
    }

    /** Random text rarely parses. This gets past the parser, to every mix of types; many share one compilation. */
    @Test
    void refusesOrRunsAnyMixOfTypes() {
        Random random = new Random(1);
        for (int round = Integer.getInteger("sql.fuzz.rounds", 2); round > 0; round--) {
            List<String> accepted = Stream.generate(() -> expression(random, 1 + random.nextInt(3)))
                    .filter(expression -> Jobs.errors(Queries.job(FIELDS, "select " + expression + " from t"))
                            .isEmpty())
                    .limit(200)
                    .toList();
            // A failing row would hide the columns after it, so each runs only for rows of its own.
            String items = IntStream.range(0, accepted.size())
                    .mapToObj(n -> "case when turn = " + n + " then " + accepted.get(n) + " end as c" + n)
                    .collect(Collectors.joining(",\n"));
            Dispatcher job = Queries.compile(FIELDS + ", turn = int", "select " + items + " from t");
            for (int n = 0; n < accepted.size(); n++) {
                for (Object[] values : List.of(FULL.toArray(), new Object[0])) {
                    Object[] row = Arrays.copyOf(values, FULL.size() + 1);
                    row[FULL.size()] = n;
                    run(job, Jobs.row(row), accepted.get(n));
                }
            }
        }
    }

    private static String expression(Random random, int depth) {
        if (depth == 0 || random.nextInt(4) == 0) {
            return pick(random, LEAVES);
        }
        return Pattern.compile("[?#@]").matcher(pick(random, FORMS)).replaceAll(hole -> switch (hole.group()) {
            case "#" -> pick(random, TYPES);
            case "@" -> pick(random, FUNCTIONS);
            default -> expression(random, depth - 1).replace("-1", "(-1)");
        });
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static void refusesOrRuns(String query) {
        String job = Queries.job(FIELDS, query.replace("\"\"\"", ""));
        List<String> errors = Jobs.errors(job);
        assertThat(errors).allMatch(error -> error.matches("(?s)job\\.conf:\\d+:\\d+: \\[\\w+] .+"));
        if (errors.isEmpty()) {
            var loaded = Jobs.load(job);
            if (!query.contains("${")) {
                run(loaded.dispatcher(), FULL, query);
                run(loaded.dispatcher(), Jobs.row(new Object[FULL.size()]), query);
            }
        }
    }

    private static void run(Dispatcher job, Row input, String what) {
        List<Column> columns = job.outputSchemas().get(0).columns();
        try {
            for (Row row : Jobs.run(job, input)) {
                assertThat(IntStream.range(0, columns.size()))
                        .as("%s", what)
                        .allMatch(i -> columns.get(i).type().accepts(row.get(i)));
            }
        } catch (TransformException e) {
            assertThat((Object) e.getCause())
                    .as("%s: %s", what, e.getMessage())
                    .matches(cause -> !(cause instanceof NullPointerException || cause instanceof ClassCastException));
        }
    }
}
