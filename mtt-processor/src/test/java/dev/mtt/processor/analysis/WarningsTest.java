package dev.mtt.processor.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.JobRequest;
import dev.mtt.processor.Jobs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarningsTest {
    private static JobRequest job(String transforms, String sink) {
        return JobRequest.ofText("""
                source { Kafka { format = debezium_json, tables_configs = [%s, %s] } }
                transform {
                %s
                }
                sink { Jdbc { %s } }""".formatted(table("db.t0"), table("db.t1"), transforms, sink));
    }

    private static String table(String path) {
        return "{ schema { table = " + path
                + ", fields { id = int, name = string }, primaryKey { name = pk, columnNames = [id] } } }";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Copy { table_match_regex = "t.*", fields { b = id } } | 3:28: [RegexMatchesNothing] | whole path, as the table is named at this block: db.t0, db.t1
            TableFilter { table_pattern = "db.t0", pattern_mode = EXCLUDE } | 3:1: [RegexMatchesNothing] | patterns of TableFilter match no table
            FieldRename { convert_case = LOWER } | 3:1: [RenameChangesNothing] | changes the name of no column
            FieldRename { specific = [{ field_name = nmae, target_name = n }] } | 3:1: [RenameChangesNothing] | Did you mean "name"?
            TableRename { replacements_with_regex = [{ replace_from = db, replace_to = x }] } | 3:1: [RenameChangesNothing] | changes the name of no table
            Sql { table_match_regex = db.t1, query = "select name from t" } | 3:1: [PrimaryKeyLost] | primary key (id) of db.t1
            TableMerge { table = t } | 3:1: [ShardKeysCollide] | db.t0, db.t1 are merged into t under the key (id)
            """)
    void saysWhatAndWhereAndCanBeSilenced(String transform, String place, String words) {
        assertThat(Jobs.warnings(job(transform, "")))
                .singleElement()
                .asString()
                .startsWith("job.conf:" + place)
                .contains(words);
        assertThat(Jobs.warnings(job(transform, "").withSuppress(List.of(place.replaceAll(".*\\[|]", "")))))
                .isEmpty();
    }

    @Test
    void aSinksKeyMustArrive() {
        assertThat(Jobs.warnings(job(
                        "FieldRename { table_match_regex = db.t1, convert_case = UPPER }",
                        "primary_keys = [id, \"${primary_key}\"]")))
                .containsExactly(
                        "job.conf:5:31: [SinkKeyMissing] The sink's primary_keys names \"id\", but db.t1 arrives without that column. Did you mean \"ID\"?");
    }

    @Test
    void soundJobsGetNone() {
        assertThat(Jobs.warnings(job(
                        "Metadata { metadata_fields { Table = shard } }\nTableMerge { table = t }",
                        "primary_keys = [id, shard]")))
                .isEmpty();
        assertThat(Jobs.warnings(job(
                        "RowKindExtractor {}\nFilter { exclude_fields = [id] }\nTableRename { convert_case = UPPER }",
                        "")))
                .isEmpty();
    }

    @Test
    void anErrorCannotBeSilenced() {
        assertThat(Jobs.errors(job("Copy { fields { b = z } }", "").withSuppress(List.of("UnknownColumn"))))
                .isNotEmpty();
    }

    @Test
    void anExplodeRepeatsTheKey() {
        String job = """
                source { FakeSource { schema { table = db.t, fields { id = int, a = string }
                  primaryKey { name = k, columnNames = [id] } } } }
                transform { %s }
                sink { Jdbc { %s } }""";
        String explode = "Sql { query = \"select * from t lateral view explode(split(a, ',')) as part\" }";
        assertThat(Jobs.warnings(JobRequest.ofText(job.formatted(explode, ""))))
                .singleElement()
                .asString()
                .startsWith("job.conf:3:13: [KeyRepeats] Sql gives several rows of db.t the same key (id)");
        assertThat(Jobs.warnings(JobRequest.ofText(job.formatted(explode, "primary_keys = [id, part]"))))
                .isEmpty();
        assertThat(Jobs.warnings(JobRequest.ofText(job.formatted("TextChunk { text_field = a }", ""))))
                .isEmpty();
    }
}
