package dev.mtt.processor.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.Jobs;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** TableRename, TableMerge and TableFilter. */
class TableTransformsTest {
    private static final List<String> TABLES = List.of("shop.orders_1", "shop.orders_2", "crm.public.leads");

    private static String job(String block) {
        return TABLES.stream()
                .map(table -> "{ schema { table = " + table + ", fields { id = int } } }")
                .collect(Collectors.joining(
                        ", ", "source { Fake { tables_configs = [", "] } }\ntransform {\n" + block + "\n}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TableRename { convert_case = UPPER, prefix = x_ }   | SHOP.x_ORDERS_1 SHOP.x_ORDERS_2 CRM.PUBLIC.x_LEADS
            TableRename { replacements_with_regex = [{ replace_from = "[or]", replace_to = "" }] } | shop.des_1 shop.des_2 crm.public.leads
            TableMerge { table_match_regex = "shop.*", database = dw, table = orders } | dw.orders dw.orders crm.public.leads
            TableMerge { table = all }                          | all all all
            TableFilter { schema_pattern = ".*" }               | crm.public.leads
            TableFilter { database_pattern = shop, table_pattern = ".*1", pattern_mode = EXCLUDE } | shop.orders_2 crm.public.leads
            """)
    void rowsAndSchemasGetTheSameNames(String block, String names) {
        Dispatcher job = Jobs.compile(job(block));
        Row[] rows =
                TABLES.stream().map(table -> Row.of(table, RowKind.INSERT, 1)).toArray(Row[]::new);
        assertThat(Jobs.run(job, rows)).extracting(Row::table).containsExactly(names.split(" "));
        assertThat(job.outputSchemas())
                .extracting(TableSchema::path)
                .containsExactlyInAnyOrderElementsOf(new HashSet<>(List.of(names.split(" "))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TableMerge { database = dw }         | 1: [MissingOption] TableMerge needs the option table.
            TableMerge { table = "" }            | 22: [BadOption] table must not be empty.
            TableFilter { table_pattern = "*" }  | 32: [BadRegex] table_pattern is not a valid regular expression
            TableFilter { pattern_mode = DROP }  | 30: [BadOption] pattern_mode must be one of INCLUDE, EXCLUDE, not "DROP".
            """)
    void namesTheMistakeAndItsPlace(String block, String message) {
        assertThat(Jobs.errors(job(block))).singleElement().asString().startsWith("job.conf:3:" + message);
    }
}
