package dev.mtt.processor.schema;

import static dev.mtt.processor.config.JobFiles.option;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.SourceFile;
import dev.mtt.runtime.DataType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeGrammarTest {
    private static final Position START = new SourceFile("job.conf", "").at(0);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LONG                               | bigint
            { a = null }                       | row<a null>
            "DECIMAL( 12 , 4 )"                | decimal(12,4)
            "Map<short, Array< Int >>"         | map<smallint,array<int>>
            { z = byte, a { b = date } }       | row<z tinyint,a row<b date>>
            "map<string, {a = int, b: time}>"  | map<string,row<a int,b time>>
            \"""{"a b": "array<int>"}\"""      | row<a b array<int>>
            """)
    void readsEverySpelling(String written, String type) {
        assertThat(TypeGrammar.parse(option(written))).hasToString(type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            varchar(20)          | is not known. Did you mean "string"?
            timestmap            | is not known. Did you mean "timestamp"?
            geometry             | is not known. The types are: decimal, array, map, string,
            decimal(10)          | needs a precision from 1 to 1000 and a scale
            decimal(99999999999,1) | needs a precision
            int unsigned         | has more text after "int".
            array<int            | lacks a ">".
            map<string           | lacks a ",". Put a type that has a comma in quotes.
            map<array<int>,int>  | has a map whose key is an array, a map or a row.
            {a=int,a=int}        | has two fields named "a".
            {a=int               | lacks a field's name or a closing bracket.
            """)
    void namesTheMistakeAndItsPlace(String written, String complaint) {
        assertThatThrownBy(() -> TypeGrammar.parse(option('"' + written + '"')))
                .hasMessageStartingWith("job.conf:2:21: [BadType] The type \"" + written + "\" of x " + complaint);
    }

    @Test
    void refusesTypesOverTheLimits() {
        assertThatThrownBy(() -> TypeGrammar.parse("array<".repeat(100_000), START))
                .hasMessageEndingWith("...\" is nested more than 200 levels deep.");
        String wide = IntStream.rangeClosed(0, Limits.COLUMNS)
                .mapToObj(i -> "c" + i + "=int")
                .collect(Collectors.joining(",", "{", "}"));
        assertThatThrownBy(() -> TypeGrammar.parse(wide, START)).hasMessageEndingWith("has more than 4096 fields.");
        assertThatThrownBy(() -> TypeGrammar.parse(option(wide)))
                .hasMessageEndingWith("x must have from 1 to 4096 fields.");
    }

    @Provide
    Arbitrary<DataType> types() {
        Arbitrary<DataType> scalars = Arbitraries.oneOf(
                Arbitraries.of(DataType.Simple.class),
                Arbitraries.integers().between(1, 65).map(p -> new DataType.Decimal(p, p / 2)));
        return Arbitraries.recursive(
                () -> scalars,
                inner -> Arbitraries.oneOf(
                        inner.map(DataType.ArrayOf::new),
                        Combinators.combine(scalars, inner).as(DataType.MapOf::new),
                        Combinators.combine(inner, scalars)
                                .as((a, b) -> new DataType.RowOf(
                                        List.of(new DataType.Member("Int", a), new DataType.Member("b.c", b))))),
                0,
                4);
    }

    @Property(seed = "5", tries = 300)
    void readsWhatATypePrints(@ForAll("types") DataType type) {
        assertThat(TypeGrammar.parse(type.toString(), START)).isEqualTo(type);
    }
}
