package dev.mtt.benchmarks.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeaTunnelJobTest {
    @Test
    void runsAChainWithTheLibrariesThatSeaTunnelBundles() {
        // The newer JSqlParser reserves the word "settings".
        SeaTunnelJob job = new SeaTunnelJob("""
            source { FakeSource { schema { table = "app.users", fields { id = int, settings = string } } } }
            transform {
              Sql { query = "select id, settings, des_encrypt('example-key', 'hello') as secret from dual where id > 1" }
              JsonPath { columns = [{ src_field = settings, path = "$.theme", dest_field = theme }] }
              Filter { exclude_fields = [settings] }
            }
            """);
        List<Row> out = new ArrayList<>();

        job.apply(Row.of("app.users", RowKind.INSERT, 1, "{}"), out::add);
        job.apply(Row.of("app.users", RowKind.DELETE, 2, "{\"theme\": \"dark\"}"), out::add);

        assertThat(out).containsExactly(Row.of("app.users", RowKind.DELETE, 2, "FuEO9naw4Ag=", "dark"));
        assertThat(job.outputTables().get(0).getTableSchema().getFieldNames()).containsExactly("id", "secret", "theme");
    }
}
