package dev.mtt.processor.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mtt.processor.Jobs;
import dev.mtt.processor.shell.JobLoader;
import dev.mtt.runtime.JobSettings;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeJobTest {
    private static String each(int count, String template, String separator) {
        return IntStream.range(0, count)
                .mapToObj(i -> template.replace("#", String.valueOf(i)))
                .collect(Collectors.joining(separator));
    }

    @Test
    void theReadsOfADroppedWideCallAreCut() {
        JobLoader.Loaded job = Jobs.load(Jobs.job(
                each(1_000, "c# = string", ", "),
                "Sql { query = \"select c0, concat(" + each(1_000, "c#", ", ")
                        + ") as x from t\" }\nFilter { include_fields = [c0] }"));
        assertThat(Jobs.longestMethod(job)).isLessThan(8_000);
        Object[] values = new Object[1_000];
        values[999] = 1;
        assertThatThrownBy(() -> Jobs.values(job.dispatcher(), values)).hasMessageContaining("\"c999\"");
    }

    @Test
    void hundredsOfKeysArePreparedInSmallMethods() {
        JobLoader.Loaded job = Jobs.load(keys(400));
        assertThat(Jobs.longestMethod(job)).isLessThan(8_000);
        Map<String, String> keys = IntStream.range(0, 400)
                .boxed()
                .collect(Collectors.toMap(i -> "K" + i, i -> "base64:AAAAAAAAAAAAAAAAAAAAAA=="));
        List<Row> out = Jobs.run(
                job.dispatcher(JobSettings.defaults().withVariables(keys)), Row.of("db.t399", RowKind.INSERT, "x"));
        assertThat(out.get(0).get(0)).asString().isBase64().hasSize(40);
    }

    @Test
    void moreKeysThanAClassHoldsAreRefused() {
        assertThat(Jobs.load(keys(5_001)).problems())
                .singleElement()
                .asString()
                .startsWith("job.conf:5002:")
                .contains("[TooManyVariables]", "db.t5000");
    }

    private static String keys(int tables) {
        return "source { FakeSource { tables_configs = [\n"
                + each(tables, "{ schema { table = db.t#, fields { a = string } } }", "\n")
                + "] } }\ntransform { FieldEncrypt { table_transform = [\n"
                + each(tables, "{ table_path = db.t#, fields = [a], key = \"${K#}\" }", "\n") + "] } }";
    }

    @Test
    void aLongChainOfRenamesIsPreparedInSmallMethods() {
        JobLoader.Loaded job = Jobs.load(Jobs.job(
                "a = int", each(500, "TableRename { suffix = x }\nMetadata { metadata_fields { Table = m# } }", "\n")));
        assertThat(Jobs.longestMethod(job)).isLessThan(8_000);
        assertThat(Jobs.values(job.dispatcher(), 1)).hasSize(501).last().isEqualTo("t" + "x".repeat(500));
    }

    @Test
    void aUsersMethodTakesThousandsOfPrimitives() {
        JobLoader.Loaded job = Jobs.load(
                Jobs.job("n = int", "Sql { query = \"select total(" + each(1_000, "n, 1", ", ") + ") as x from t\" }"),
                "@SqlFunction static long total(long... all) { return java.util.Arrays.stream(all).sum(); }");
        assertThat(Jobs.longestMethod(job)).isLessThan(8_000);
        assertThat(Jobs.values(job.dispatcher(), 2)).containsExactly(3_000L);
        assertThat(Jobs.values(job.dispatcher(), (Object) null)).containsOnlyNulls();
    }
}
