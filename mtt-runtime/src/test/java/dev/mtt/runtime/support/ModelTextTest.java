package dev.mtt.runtime.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.annotations.NewColumns;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.routing.ColumnPatterns;
import dev.mtt.runtime.routing.PathRule;
import dev.mtt.runtime.routing.Stage;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ModelTextTest {
    private static final Arbitrary<String> TEXT =
            Arbitraries.strings().withChars("a1 \n值").ofMaxLength(3);

    @Provide
    Arbitrary<List<TableSchema>> tables() {
        Arbitrary<DataType> types = Arbitraries.recursive(
                () -> Arbitraries.<DataType>of(DataType.Simple.INT, DataType.Simple.NULL, new DataType.Decimal(9, 2)),
                inner -> Arbitraries.oneOf(
                        inner.map(DataType.ArrayOf::new),
                        Combinators.combine(inner, inner).as(DataType.MapOf::new),
                        Combinators.combine(TEXT, inner)
                                .as(DataType.Member::new)
                                .list()
                                .ofMaxSize(2)
                                .map(DataType.RowOf::new)),
                0,
                2);
        Arbitrary<Column> columns = Combinators.combine(TEXT, types, Arbitraries.longs(), TEXT.injectNull(0.5))
                .as((name, type, length, text) -> new Column(
                        name, type, length > 0, length, text == null ? null : text.length(), text, text, name, text));
        return Combinators.combine(
                        TEXT, columns.list().ofMaxSize(3), TEXT.list().ofMaxSize(2))
                .as(TableSchema::of)
                .list()
                .ofMaxSize(4);
    }

    @Property(seed = "20270104", tries = 300)
    void readsWhatItWrote(@ForAll("tables") List<TableSchema> tables) {
        JobModel model = new JobModel(
                "a job.conf",
                List.of(new Fingerprint("f", true, -1)),
                NewColumns.DROP,
                new ColumnPatterns(List.of("*")),
                new ColumnPatterns(List.of()),
                List.of(new Stage(
                        "TableMerge",
                        3,
                        null,
                        Map.of("t", List.of(1, 2)),
                        Map.of(1, new PathRule.Merge(TablePath.parse("a.b"))))),
                List.of(List.of(List.of(), List.of(0))),
                List.of(),
                tables);
        assertThat(ModelText.read(ModelText.write(model))).isEqualTo(model);
    }
}
