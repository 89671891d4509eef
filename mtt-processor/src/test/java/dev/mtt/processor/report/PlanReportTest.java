package dev.mtt.processor.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.JobCompiler;
import dev.mtt.processor.JobRequest;
import dev.mtt.processor.Jobs;
import dev.mtt.processor.Resources;
import dev.mtt.processor.UserCode;
import dev.mtt.processor.shell.JobLoader;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.Row;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PlanReportTest {
    static PlanReport report(JobRequest request) {
        JobCompiler.Result result = JobCompiler.check(request, UserCode.NONE);
        return PlanReport.of(result.plan().orElseThrow(() -> new AssertionError(result.problems())));
    }

    @Test
    void tellsEachTablesRuleAndWhereItsColumnsComeFrom() {
        assertThat(report(JobRequest.of("five-tables.conf", Resources.under(Path.of("src/test/golden"))))
                        .text())
                .contains(
                        """
                test.abcd
                  in, no key
                    id bigint
                    name string
                    age int
                  Copy (line 14): regex "test.a.*" at line 15
                  out test.abcd, no key
                    id bigint <- id
                    name string <- name
                    age int <- age
                    name1 string <- name, by Copy (line 14)
                """,
                        "Copy (line 14): none, unchanged\n  out test.www",
                        "Copy (line 14): entry at line 20\n  out test.xyzxyz");
    }

    @Test
    void tellsComputedColumnsAndFilters() {
        assertThat(report(JobRequest.of("change-data.conf", Resources.under(Path.of("src/test/golden"))))
                        .text())
                .contains(
                        "which rows come out depends on status\n",
                        "total bigint <- computed from qty, price, by Sql (line 12)\n",
                        "shard string <- no column, by Metadata (line 16)\n",
                        "email string <- concealed from email, by FieldEncrypt (line 19)\n");
    }

    @Test
    void foldsShardsAndKeepsANameOnItsLine() {
        String tables = IntStream.range(0, 9)
                .mapToObj(i -> "{ schema { table = t" + i + ", fields { \"a\\nb\" = int } } }")
                .collect(Collectors.joining("\n"));
        assertThat(report(JobRequest.ofText("source { FakeSource { tables_configs = [" + tables + "] } }"))
                        .text())
                .contains("t0\n  likewise t1 -> t1\n")
                .containsOnlyOnce("<- a\\u000ab");
    }

    private static final List<String> COLUMNS = List.of("a", "b", "c", "d");

    private static String block(Random random) {
        Object[] names = random.ints(6, 0, 4).mapToObj(COLUMNS::get).toArray();
        List<String> values = List.of(
                "%s",
                "upper(%s)",
                "%s || %s",
                "coalesce(%s, %s)",
                "case %s when 'x' then %s else %s end",
                "md5(%s)",
                "'k'",
                "nullif(%s, %s)");
        return switch (random.nextInt(5)) {
            case 0 -> "Copy { fields { %s = %s } }".formatted(names[0], names[1]);
            case 1 ->
                "Split { split_field = %s, separator = \",\", output_fields = [%s] }".formatted(names[0], names[1]);
            case 2 -> "FieldMapper { field_mapper { a = b, c = a, d = d, b = c } }";
            default ->
                COLUMNS.stream()
                        .map(name -> values.get(random.nextInt(values.size()))
                                        .formatted(random.ints(3, 0, 4)
                                                .mapToObj(COLUMNS::get)
                                                .toArray())
                                + " as " + name)
                        .collect(Collectors.joining(
                                ", ",
                                "Sql { query = \"select ",
                                " from t" + (random.nextBoolean() ? " where " + names[0] + " <> 'y'" : "") + "\" }"));
        };
    }

    @Property(seed = "20270104", tries = 60)
    void anInputChangesOnlyWhatTheReportDerivesFromIt(@ForAll long seed) {
        Random random = new Random(seed);
        JobLoader.Loaded job = Jobs.load(Jobs.job(
                "a = string, b = string, c = string, d = string",
                Stream.generate(() -> block(random)).limit(3).collect(Collectors.joining("\n"))));
        TableStory story =
                PlanReport.of(job.plan().orElseThrow()).groups().get(0).story();
        Dispatcher dispatcher = job.dispatcher();
        String[] samples = {null, "x", "y", "p,q", ""};
        for (int round = 0; round < 200; round++) {
            Object[] values =
                    random.ints(4, 0, samples.length).mapToObj(i -> samples[i]).toArray();
            Object[] others = values.clone();
            int changed = random.nextInt(4);
            others[changed] = samples[random.nextInt(samples.length)];
            List<Row> before = Jobs.run(dispatcher, Jobs.row(values));
            List<Row> after = Jobs.run(dispatcher, Jobs.row(others));
            if (before.size() != after.size()) {
                assertThat(story.rowsDependOn()).contains(changed);
            } else if (!before.isEmpty()) {
                IntStream.range(0, 4)
                        .filter(column -> !Objects.equals(
                                before.get(0).get(column), after.get(0).get(column)))
                        .forEach(column -> assertThat(story.results()
                                        .get(0)
                                        .columns()
                                        .get(column)
                                        .from())
                                .contains(changed));
            }
        }
    }
}
