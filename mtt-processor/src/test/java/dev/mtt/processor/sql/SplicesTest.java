package dev.mtt.processor.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.Jobs;
import dev.mtt.processor.shell.JobLoader;
import dev.mtt.runtime.Dispatcher;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;

class SplicesTest {
    @Provide
    Arbitrary<List<String>> concatenations() {
        Arbitrary<String> number = Arbitraries.of("1", "2", "3", "7", "30", "0", "-2", "2147483647", "4294967297");
        Arbitrary<String> form = Arbitraries.of(
                "left(a, %s)", "right(b, %s)", "substring(a, %s)", "substring(b, %s, %s)", "a", "'**'", "'杭'", "7");
        return form.flatMap(text -> number.tuple2().map(numbers -> text.formatted(numbers.get1(), numbers.get2())))
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(parts -> String.join(", ", parts))
                .list()
                .ofSize(40);
    }

    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.frequencyOf(
                        Tuple.of(2, Arbitraries.strings().withChars("abc12éÿ").ofMaxLength(30)),
                        Tuple.of(1, Arbitraries.strings().withChars("aĀ杭🌸").ofMaxLength(8)))
                .injectNull(0.1)
                .list()
                .ofSize(60);
    }

    /** CONCAT_WS is never fused. */
    @Property(seed = "1", tries = 5)
    void aFusedConcatGivesWhatItsPartsWould(
            @ForAll("concatenations") List<String> calls, @ForAll("texts") List<String> texts) {
        Dispatcher fused = select("concat(", calls).dispatcher();
        Dispatcher plain = select("concat_ws('', ", calls).dispatcher();
        for (int i = 1; i < texts.size(); i++) {
            assertThat(Jobs.values(fused, texts.get(i - 1), texts.get(i)))
                    .isEqualTo(Jobs.values(plain, texts.get(i - 1), texts.get(i)));
        }
    }

    @Test
    void aMaskMakesOneString() {
        assertThat(select("concat(", List.of("left(a, 3), '**', substring(b, 2, 4)"))
                        .sources()
                        .toString())
                .contains("Slices.join(a, 0, 3, \"**\", 0, 2147483647, b, 1, 4)");
    }

    private static JobLoader.Loaded select(String opening, List<String> calls) {
        String columns = IntStream.range(0, calls.size())
                .mapToObj(i -> opening + calls.get(i) + ") as c" + i)
                .collect(Collectors.joining(", "));
        return Jobs.load(Jobs.job("a = string, b = string", "Sql { query = \"select " + columns + " from dual\" }"));
    }
}
