package dev.mtt.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mtt.processor.shell.JobLoader;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.SchemaDriftException;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.TransformException;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class UndeclaredTableTest {
    private static final Row STRANGER = Row.of("db.other", RowKind.INSERT, "secret");
    private static final String MASK =
            "Replace { table_match_regex = \"%s\", replace_field = a, pattern = s, replacement = x }";

    private static Dispatcher job(String transforms) {
        return Jobs.compile("a = string", transforms);
    }

    @Test
    void passesIfNoRuleCanTouchIt() {
        assertThat(Jobs.run(job(MASK.formatted("db.t") + "\nTableFilter { database_pattern = db }"), STRANGER))
                .singleElement()
                .isSameAs(STRANGER);
    }

    @Test
    void doesNotSlipPastARuleByItsLetterCase() {
        Dispatcher job = job(MASK.formatted("db.t"));
        assertThatThrownBy(() -> Jobs.run(job, Row.of("db.T", RowKind.INSERT, "secret")))
                .hasMessageContaining("it would miss the rules for db.t, whose name differs only in letter case");
        assertThatThrownBy(() -> job.bind(
                        TableSchema.of("DB.t", job.inputSchemas().get(0).columns(), List.of())))
                .hasMessageContaining("would miss the rules for db.t");
        assertThat(Jobs.run(job(""), Row.of("db.T", RowKind.INSERT, "plain"))).hasSize(1);
    }

    @Test
    void cannotBeBoundUnderTheNameOfAnUnlikeOutput() {
        Dispatcher job = job("TableMerge { table_match_regex = db.t, database = db, table = other }");
        assertThatThrownBy(() ->
                        job.bind(TableSchema.of("db.other", List.of(Column.of("z", DataType.Simple.INT)), List.of())))
                .hasMessageContaining("gives its name to a table with other columns");
    }

    @Test
    void throwsIfARuleWouldApply() {
        assertThatThrownBy(() -> Jobs.run(job(MASK.formatted("db.*")), STRANGER))
                .isInstanceOf(TransformException.class)
                .hasMessageContaining("db.other was not known")
                .hasMessageContaining("Replace at job.conf:3 has a rule for it");
    }

    @Test
    void isDroppedByATableFilterUnderItsNewName() {
        Dispatcher job =
                job(MASK.formatted("db.*") + "\nTableRename { prefix = x }\nTableFilter { table_pattern = xt }");
        assertThat(Jobs.run(job, STRANGER)).isEmpty();
        assertThat(job.bind(TableSchema.of("db.other", List.of(Column.of("z", DataType.Simple.INT)), List.of()))
                        .outputSchemas())
                .isEmpty();
    }

    @Test
    void throwsUntilBoundIfTheJobNamesSensitiveColumns() {
        Dispatcher job = JobLoader.load(JobRequest.ofText(Jobs.job(
                                "a = string, email = string",
                                "Filter { table_match_regex = db.t, include_fields = [a] }"))
                        .withSensitive(List.of("*.email"), List.of()))
                .dispatcher();
        assertThatThrownBy(() -> Jobs.run(job, STRANGER)).hasMessageContaining("may have sensitive columns");
        Function<String, TableSchema> with =
                column -> TableSchema.of("db.other", List.of(Column.of(column, DataType.Simple.STRING)), List.of());
        assertThat(Jobs.run(job.bind(with.apply("note")), STRANGER)).containsExactly(STRANGER);
        assertThatThrownBy(() -> job.bind(with.apply("Email")))
                .isInstanceOf(SchemaDriftException.class)
                .hasMessageContaining("sensitive column \"Email\"");
    }
}
