package dev.mtt.processor.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mtt.processor.config.Block;
import dev.mtt.processor.config.JobFiles;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.diagnostic.Problem;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.ConstraintKey;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaBlocksTest {
    private final Problems problems = new Problems();

    /** The options stand at the start of line 2. */
    private List<TableSchema> tables(String options) {
        Block source =
                JobFiles.read("source { Fake {\n" + options + "\n} }").sources().get(0);
        return SchemaBlocks.read(source, problems).stream().map(Located::value).toList();
    }

    @Test
    void readsEveryAttribute() {
        List<TableSchema> tables = tables("""
                schema {
                  table = sales.items, schema_first = true, comment = "for ${table_name}"
                  columns = [
                    { name = id, type = long, nullable = false, columnLength = 20, comment = key }
                    { name = at, type = timestamp, columnScale = 3, defaultValue = 0 }
                  ]
                  primaryKey { name = pk, columnNames = [id] }
                  constraintKeys = [{ constraintName = k, constraintType = UNIQUE_KEY
                    constraintColumns = [{ columnName = at, sortType = DESC }] }]
                  partition_keys = [at]
                }""");
        assertThat(problems.list()).isEmpty();
        assertThat(tables)
                .containsExactly(new TableSchema(
                        new TablePath(null, "sales", "items"),
                        List.of(
                                Column.of("id", DataType.Simple.BIGINT)
                                        .withNullable(false)
                                        .withLength(20)
                                        .withComment("key"),
                                Column.of("at", DataType.Simple.TIMESTAMP)
                                        .withScale(3)
                                        .withDefaultValue("0")),
                        List.of("id"),
                        List.of(new ConstraintKey(
                                "k", ConstraintKey.Kind.UNIQUE_KEY, List.of(new ConstraintKey.Part("at", true)))),
                        List.of("at"),
                        "for ${table_name}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schema { fields { a = int } }                                       | [default.default.default]
            result_table_name = raw, schema.fields { a = int }                  | [raw]
            plugin_output = raw, schema.table = d.t, schema { fields { a = int } } | [d.t]
            plugin_output = raw, tables_configs = [{ schema.fields { a = int } }] | [default.default.default]
            table_list = [{ table_path = d.t, schema.fields { a = int } }, { table_path = d.u }] | [d.t]
            schema = public, table_list = [a, b]                                | []
            schema.registry.url = x                                             | []
            schema { metadata_table_id = x, table = t }                         | []
            """)
    void findsAndNamesTables(String options, String paths) {
        assertThat(tables(options).stream().map(TableSchema::path).toList()).hasToString(paths);
        assertThat(problems.list()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schema { table = t }                                | true  | 1: [MissingOption] schema needs fields or columns.
            schema { fields {}, columns = [] }                  | true  | 21: [ConflictingOptions] schema takes fields or columns
            schema { table = t, fields {} }                     | true  | 21: [ColumnCount] Table t has 0 columns.
            schema { table = a..b, fields { a = int } }         | true  | 18: [BadTablePath] The table name "a..b" must be
            schema { table = a.b.c.d, fields { a = int } }      | true  | 18: [BadTablePath]
            schema.columns = [{name:a,type:int},{name:a,type:int}] | true | 37: [DuplicateColumn] Table default.default.default has two columns named "a".
            table_list = [{schema.fields{a:int}},{schema.fields{a:int}}] | true | 38: [DuplicateTable] Table default.default.default is already declared in line 2.
            schema { fields { id = int }, primaryKey { columnNames = [Id] } } | false | 59: [UnknownKeyColumn] A key of table default.default.default names "Id", which is not one of its columns. Did you mean "id"?
            schema { fields { id = int }, primary_key {} }      | false | 31: [UnknownOption] schema has no option "primary_key". Did you mean "primaryKey"?
            """)
    void namesTheMistakeAndItsPlace(String options, boolean isError, String message) {
        tables(options);
        assertThat(problems.list()).singleElement().asString().startsWith("job.conf:2:" + message);
        assertThat(problems.hasErrors()).isEqualTo(isError);
    }

    @Test
    void reportsEveryBadTypeAtOnce() {
        assertThat(tables("schema.fields { a = text, b = int, c = integer }")).isEmpty();
        assertThat(problems.list()).extracting(Problem::code).containsExactly("BadType", "BadType");
    }

    @Test
    void holdsToTheLimitsOnTablesAndColumns() {
        assertThat(tables(manyTables(Limits.TABLES))).hasSize(Limits.TABLES);
        assertThat(tables(manyColumns(Limits.COLUMNS))).hasSize(1);
        tables(manyTables(Limits.TABLES + 1));
        tables(manyColumns(Limits.COLUMNS + 1));
        assertThat(problems.list())
                .extracting(Problem::toString)
                .containsExactly(
                        "job.conf:2:1: [TooManyTables] This source has 20001 tables, but a job may have 20000. Split the job.",
                        "job.conf:2:21: [ColumnCount] Table t has 4097 columns. A table has from 1 to 4096.");
    }

    private static String manyTables(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{ schema { table = t" + i + ", fields { a = int } } }")
                .collect(Collectors.joining("\n", "tables_configs = [", "]"));
    }

    private static String manyColumns(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "c" + i + " = int")
                .collect(Collectors.joining(",", "schema { table = t, fields {", "} }"));
    }

    @Test
    void aSingleTableIsReadStrictly() {
        Options schema =
                JobFiles.option("{ fields { a = int }, partition_keys = [b] }").object();
        assertThatThrownBy(() -> SchemaBlocks.table(schema, "t")).hasMessageContaining("[UnknownKeyColumn]");
    }
}
