package dev.mtt.processor.transform;

import static dev.mtt.processor.Jobs.describe;
import static dev.mtt.processor.Jobs.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.JobRequest;
import dev.mtt.processor.Jobs;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.TableSchema;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Copy, Filter, FieldMapper, FieldRename, Replace and Split. */
class ColumnTransformsTest {
    private static Dispatcher keyed(String transforms) {
        return Jobs.compile("""
                source { FakeSource { schema {
                  table = db.t
                  columns = [
                    { name = id, type = int, nullable = false }
                    { name = fullName, type = string, columnLength = 40, comment = legal }
                    { name = city, type = string }
                  ]
                  primaryKey { name = pk, columnNames = [id] }
                } } }
                transform {
                """ + transforms + "}");
    }

    private static TableSchema output(Dispatcher job) {
        return job.outputSchemas().get(0);
    }

    @Test
    void copyReadsTheRowAsItArrivedAndCarriesAttributes() {
        Dispatcher job = keyed("Copy { fields { city = id, was = city, name = fullName } }");
        assertThat(describe(output(job)))
                .isEqualTo("db.t (id int, fullName string, city int, was string, name string) key (id)");
        assertThat(output(job).columns().get(4))
                .isEqualTo(output(job).columns().get(1).withName("name"));
        assertThat(values(job, 1, null, "Oslo")).containsExactly(1, null, 1, "Oslo", null);
    }

    @Test
    void readingACopiedVectorLeavesTheOthersUnread() {
        Dispatcher job = Jobs.compile("v = float_vector", "Copy { fields { a = v, b = v } }");
        assertThat(values(job, ByteBuffer.allocate(4).putFloat(0, 1.5f)))
                .extracting(vector -> ((ByteBuffer) vector).getFloat())
                .containsExactly(1.5f, 1.5f, 1.5f);
    }

    @Test
    void filterOrdersByItsListAndDropsAKeyWithItsColumn() {
        Dispatcher included = keyed("Filter { fields = \"city, id\" }");
        assertThat(describe(output(included))).isEqualTo("db.t (city string, id int) key (id)");
        assertThat(values(included, 1, "Ada", "Oslo")).containsExactly("Oslo", 1);
        assertThat(describe(output(keyed("Filter { exclude_fields = [id] }"))))
                .isEqualTo("db.t (fullName string, city string)");
    }

    @Test
    void fieldMapperMovesTheKeyWithItsValues() {
        Dispatcher job = keyed("FieldMapper { field_mapper { city = id, id = no } }");
        assertThat(describe(output(job))).isEqualTo("db.t (id string, no int) key (no)");
        assertThat(values(job, 1, "Ada", "Oslo")).containsExactly("Oslo", 1);
    }

    @Test
    void fieldRenameUsesSpecificOrElseTheLastMatchingReplacement() {
        Dispatcher job = keyed("""
                FieldRename {
                  convert_case = upper, prefix = " x_ "
                  specific = [{ field_name = id, target_name = pk }, { field_name = absent, target_name = none }]
                  replacements_with_regex = [
                    { replace_from = l, replace_to = "$1" }
                    { replace_from = "(?=[A-Z])", replace_to = _ }
                    { replace_from = cit, replace_to = town, is_regex = false }
                    { replace_from = "" }
                  ]
                }""");
        assertThat(describe(output(job))).isEqualTo("db.t (pk int, x_FULL_NAME string, x_CITY string) key (pk)");
    }

    @Test
    void replaceTakesPlainTextOrARegex() {
        Dispatcher job = Jobs.compile("a = string, b = string, c = string, n = int", """
                Replace { replace_fields = [a, n], pattern = "1", replacement = "$", replace_first = true }
                Replace { replace_field = b, pattern = "(?<d>\\\\d)", replacement = "<${d}>", is_regex = true }
                Replace { replace_field = c, pattern = "\\\\d", replacement = "#", is_regex = true, replace_first = true }
                """);
        assertThat(describe(output(job))).isEqualTo("db.t (a string, b string, c string, n string)");
        assertThat(values(job, "121", "121", "121", 121)).containsExactly("$2$", "<1><2><1>", "#21", "$2$");
        assertThat(values(job, null, null, null, null)).containsOnlyNulls();
    }

    @Test
    void splitKeepsTheRestAndFillsWithNulls() {
        Dispatcher job =
                Jobs.compile("s = string", "Split { split_field = s, separator = \", *\", output_fields = [s, b, c] }");
        assertThat(values(job, "a,, c, d")).containsExactly("a", "", "c, d");
        assertThat(values(job, "a")).containsExactly("a", null, null);
        assertThat(values(job, (Object) null)).containsExactly(null, null, null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Copy { fields {} }",
                "Filter { exclude_fields = [] }",
                "Metadata { metadata_fields {} }",
                "JsonPath { columns = [] }"
            })
    void aRuleThatNamesNoColumnChangesNothing(String block) {
        assertThat(values(Jobs.compile("a = int", block), 1)).containsExactly(1);
    }

    @Property(seed = "1", tries = 12)
    void splitAtPlainTextGivesWhatStringSplitWould(
            @ForAll @StringLength(min = 1, max = 2) @Chars({',', '杭'}) String separator,
            @ForAll @IntRange(min = 1, max = 4) int count,
            @ForAll @Size(40) List<@StringLength(max = 9) @Chars({'a', ',', '杭'}) String> texts) {
        Dispatcher job = Jobs.compile(
                "a = string",
                "Split { split_field = a, separator = \"%s\", output_fields = %s }"
                        .formatted(separator, List.of("a", "b", "c", "d").subList(0, count)));
        for (String text : texts) {
            assertThat(values(job, text)).isEqualTo(Arrays.asList(Arrays.copyOf(text.split(separator, count), count)));
        }
    }

    @Test
    void theColumnsOfMergedObjectsComeInSeaTunnelsOrder() {
        assertThat(Jobs.compile("a = int, b = int", "Copy { fields { p = a, q = a }, fields { r = a, p = b } }")
                        .outputSchemas()
                        .get(0)
                        .columnNames())
                .containsExactly("a", "b", "r", "p", "q");
    }

    @Test
    void copyWarnsOfAPairThatItIgnores() {
        String job = Jobs.job("a = int", "Copy { src_field = a, dest_field = b, fields { c = a } }");
        assertThat(Jobs.warnings(JobRequest.ofText(job)))
                .containsExactly("job.conf:3:8: [IgnoredOption] Copy ignores src_field and dest_field beside fields."
                        + " Move the pair into fields.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Copy { fields { b = nmae } }                  | 21: [UnknownColumn] Table db.t has no column "nmae". Did you mean "name"?
            Copy { src_field = id }                       | 1: [MissingOption] Copy needs the option dest_field.
            Copy { fields { "" = id } }                   | 17: [BadOption] A new column's name must not be empty.
            Filter {}                                     | 1: [MissingOption] Filter needs include_fields or exclude_fields.
            Filter { fields = [id], exclude_fields = [id] } | 25: [ConflictingOptions] Filter takes fields or exclude_fields, not both.
            Filter { exclude_fields = [id, name] }        | 1: [ColumnCount] Filter leaves table db.t with 0 columns.
            Filter { exclude_fields = [ID] }              | 28: [UnknownColumn] Table db.t has no column "ID". Did you mean "id"?
            FieldMapper { field_mapper { id = a, name = a } } | 1: [DuplicateColumn] FieldMapper gives table db.t two columns named "a".
            FieldMapper { field_mapper { a = id } }       | 30: [UnknownColumn] Table db.t has no column "a".
            FieldRename { convert_case = KEEP }           | 30: [BadOption] convert_case must be one of UPPER, LOWER, not "KEEP".
            FieldRename { specific = [{ field = a }] }    | 29: [UnknownOption] specific has no option "field".
            FieldRename { replacements_with_regex = [{ replace_from = a }] } | 42: [MissingOption] replacements_with_regex needs the option replace_to.
            Replace { replace_field = name, is_regex = true, pattern = a, replacement = "$1" } | 77: [BadReplacement] In Replace, the replacement refers to group 1, which the pattern does not have.
            Replace { replace_field = name, is_regex = true, pattern = a, replacement = "${x}" } | 78: [UnresolvedVariable] The variable ${x} in replacement has no value.
            Split { split_field = name, separator = "*", output_fields = [a] } | 42: [BadRegex] separator is not a valid regular expression
            Split { split_field = name, separator = x, output_fields = [a, a] } | 64: [BadOption] output_fields names "a" twice.
            """)
    void namesTheMistakeAndItsPlace(String block, String message) {
        assertThat(Jobs.errors(Jobs.job("id = int, name = string", block)))
                .singleElement()
                .asString()
                .startsWith("job.conf:3:" + message);
    }
}
