package dev.mtt.processor.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.Jobs;
import dev.mtt.runtime.Dispatcher;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** However the parser groups an expression, the result must be that of the parentheses which SQL implies. */
class PrecedenceTest {
    private static final Pattern HOLE = Pattern.compile("([bns])(\\d)");

    /** Each form starts with how tightly it binds. A hole is a type and the loosest binding that may stand in it bare. */
    private static final Map<String, List<String>> FORMS = Map.of(
            "b",
            List.of(
                    "1b1 or b2",
                    "2b2 and b3",
                    "3not b3",
                    "4n5 = n5",
                    "4n5 <> n5",
                    "4s5 < s5",
                    "4n5 is null",
                    "4s5 is not null",
                    "4n5 in (n1, n1)",
                    "4s5 not in (s1)",
                    "4n5 between n5 and n5",
                    "4s5 not between s5 and s5",
                    "4s5 like s5",
                    "4s5 not like s5 escape '!'",
                    "4b9 is not true",
                    "4b9 = b9",
                    "9case when b1 then b1 else b1 end",
                    "9if(b1, b1, b1)"),
            "n",
            List.of(
                    "6n6 + n7",
                    "6n6 - n7",
                    "7n7 * n8",
                    "7n7 / n8",
                    "7n7 % n8",
                    "8- n9",
                    "9n9::double",
                    "9abs(n1)",
                    "9cast(n5 as double)",
                    "9case n5 when n5 then n1 when n5 then n1 end"),
            "s",
            List.of("5s5 || s6", "5s5 || n6", "5n6 || s6", "9trim(s5)", "9cast(b1 as string)", "9coalesce(s1, s1)"));

    private static final Map<String, List<String>> LEAVES =
            Map.of("b", List.of("p", "q", "true"), "n", List.of("x", "y", "2.0"), "s", List.of("u", "v", "'a%'"));

    private record Spelled(String bare, String bracketed) {}

    @Test
    void bareOperatorsGroupAsSqlSays() {
        Random random = new Random(1);
        List<Spelled> expressions =
                Stream.generate(() -> spell(random, "b", 1, 4)).limit(300).toList();
        Dispatcher bare = compile(expressions, Spelled::bare);
        Dispatcher bracketed = compile(expressions, Spelled::bracketed);
        for (int i = 0; i < 100; i++) {
            Object[] row = {
                pick(random, true, false, null), pick(random, true, false, null), pick(random, 0.0, 2.0, -3.0, null),
                pick(random, 1.0, 2.0, 5.0), pick(random, "a", "ab", "", null), pick(random, "%", "b", "a%")
            };
            List<Object> actual = Jobs.values(bare, row);
            List<Object> expected = Jobs.values(bracketed, row);
            for (int e = 0; e < expressions.size(); e++) {
                assertThat(actual.get(e)).as("%s", expressions.get(e)).isEqualTo(expected.get(e));
            }
        }
    }

    private static Dispatcher compile(List<Spelled> expressions, Function<Spelled, String> spelling) {
        String items = IntStream.range(0, expressions.size())
                .mapToObj(i -> spelling.apply(expressions.get(i)) + " as c" + i)
                .collect(Collectors.joining(",\n"));
        return Queries.compile(
                "p = boolean, q = boolean, x = double, y = double, u = string, v = string",
                "select " + items + " from t");
    }

    private static Spelled spell(Random random, String type, int loosest, int depth) {
        if (depth == 0 || random.nextInt(6) == 0) {
            String leaf = (String) pick(random, LEAVES.get(type).toArray());
            return new Spelled(leaf, leaf);
        }
        String form = (String) pick(random, FORMS.get(type).toArray());
        String body = form.substring(1);
        List<Spelled> parts = HOLE.matcher(body)
                .results()
                .map(hole -> spell(random, hole.group(1), Integer.parseInt(hole.group(2)), depth - 1))
                .toList();
        String bare = fill(body, parts.stream().map(Spelled::bare).iterator());
        return new Spelled(
                form.charAt(0) - '0' < loosest ? "(" + bare + ")" : bare,
                "(" + fill(body, parts.stream().map(Spelled::bracketed).iterator()) + ")");
    }

    private static String fill(String body, Iterator<String> parts) {
        return HOLE.matcher(body).replaceAll(hole -> Matcher.quoteReplacement(parts.next()));
    }

    private static Object pick(Random random, Object... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
