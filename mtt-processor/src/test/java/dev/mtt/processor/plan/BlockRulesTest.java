package dev.mtt.processor.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.Jobs;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.Dispatcher;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockRulesTest {
    private static String job(String transforms) {
        return """
                source { FakeSource { tables_configs = [{ schema { table = "db.a", fields { id = int, name = string } } }, { schema { table = "db.b", fields { id = int, name = string } } }] } }
                transform {
                """ + transforms + "\n}";
    }

    private static List<String> outputs(String transforms) {
        return Jobs.compile(job(transforms)).outputSchemas().stream()
                .map(table -> table.path() + table.columnNames())
                .toList();
    }

    @Test
    void anEntryOutranksTheRegexAndInheritsNothing() {
        assertThat(outputs("FieldRename { prefix = x, table_transform = [{ table_path = db.b, suffix = y }] }"))
                .containsExactly("db.a[xid, xname]", "db.b[idy, namey]");
    }

    @Test
    void repeatedEntriesFollowTheMatchMode() {
        String entries = "table_transform = [{ table_path = db.b, prefix = x }\n{ table_path = db.b, prefix = y }] }";
        assertThat(outputs("FieldRename { rule_match_mode = FIRST_MATCH, " + entries))
                .contains("db.b[xid, xname]");
        assertThat(outputs("FieldRename { rule_match_mode = ALL_MATCH, " + entries))
                .contains("db.b[yxid, yxname]");
        assertThat(Jobs.errors(job("FieldRename { " + entries)))
                .singleElement()
                .asString()
                .startsWith("job.conf:4:16: [DuplicateTablePath]")
                .contains("db.b at line 3", "rule_match_mode");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Cpoy { fields { b = id } } | 3:1: [UnknownTransform] | Did you mean "Copy"?
            Copy { feilds { b = id } } | 3:8: [UnknownOption] | Did you mean "fields"?
            Copy { table_match_regex = "(", fields { b = id } } | 3:30: [BadRegex] | Unclosed group
            Copy { table_transform = [{ table_path = db.c, fields { b = id } }] } | 3:42: [UnknownTable] | Its tables are: db.a, db.b
            Copy { table_transform = [{ fields { b = id } }] } | 3:27: [MissingOption] | needs the option table_path
            Copy { row_error_handle_way = ROUTE_TO_TABLE, fields { b = id } } | 3:8: [MissingOption] | row_error_handle_way.error_table
            Copy { row_error_handle_way = IGNORE, fields { b = id } } | 3:31: [BadOption] | FAIL, SKIP, ROUTE_TO_TABLE
            Filter { table_match_regex = db.a, exclude_fields = [id, name] } | 3:1: [ColumnCount] | db.a with 0 columns
            TableRename { replacements_with_regex = [{ replace_from = a, replace_to = b }] } | 3:1: [DuplicateTable] | both db.a and db.b the name db.b
            """)
    void saysWhatIsWrongAndWhere(String transform, String place, String words) {
        assertThat(Jobs.errors(job(transform)))
                .singleElement()
                .asString()
                .startsWith("job.conf:" + place)
                .contains(words);
    }

    @Test
    void oneBuildShowsEveryMistakeAndNoneThatOnlyFollowsFromAnother() {
        assertThat(Jobs.errors(job("""
                Copy { table_match_regex = db.a, fields { label = nmae } }
                Replace { table_match_regex = db.a, replace_field = label, pattern = "(", replacement = "", is_regex = true }
                Filter { table_match_regex = db.a, include_fields = [label, di] }
                Split { table_transform = [{ table_path = db.z, split_field = name, separator = ",", output_fields = [x] }] }""")))
                .extracting(error -> error.replaceAll("job.conf:(\\d+):\\d+: (\\S+).*", "$1 $2"))
                .containsExactly("3 [UnknownColumn]", "4 [BadRegex]", "5 [UnknownColumn]", "6 [UnknownTable]");
    }

    @Test
    void aMissingColumnNamesTheRuleThatTookItAway() {
        assertThat(Jobs.errors(job(
                        "Filter { include_fields = [id] }\nCopy { table_match_regex = db.b, fields { x = name } }")))
                .containsExactly(
                        "job.conf:4:47: [UnknownColumn] Table db.b has no column \"name\". After Filter (line 3) its columns are: id.");
    }

    @Test
    void aMergedColumnIsNullableIfAnyShardsIs() {
        Dispatcher job = Jobs.compile("""
                source { FakeSource { tables_configs = [
                  { schema { table = "db.a", columns = [{ name = id, type = string, nullable = false, columnLength = 5 }] } }
                  { schema { table = "db.b", columns = [{ name = id, type = string, columnLength = 9 }] } }
                ] } }
                transform { TableMerge { table = all } }""");
        assertThat(job.outputSchemas().get(0).columns().get(0))
                .extracting(Column::nullable, Column::length)
                .containsExactly(true, 9L);
    }

    @Test
    void tooManyTablesAreRefused() {
        String tables = IntStream.rangeClosed(0, 20_000)
                .mapToObj(i -> "{ schema { table = t" + i + ", fields { a = int } } }")
                .collect(Collectors.joining("\n"));
        assertThat(Jobs.errors("source { FakeSource { tables_configs = [" + tables + "] } }"))
                .singleElement()
                .asString()
                .startsWith("job.conf:1:23: [TooManyTables]")
                .contains("20000");
    }
}
