package dev.mtt.processor.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProblemsTest {
    private final SourceFile file = new SourceFile("job.conf", "ab\ncd\n");
    private final Problems problems = new Problems();

    @Test
    void listsEachProblemOnceInTheOrderOfTheFile() {
        problems.warning("KeyColumn", file.at(4), "Second.");
        problems.warning("IgnoredOption", file.at(2), "First.");
        problems.warning("KeyColumn", file.at(4), "Second.");
        assertThat(problems.hasErrors()).isFalse();
        assertThat(problems.list())
                .extracting(Problem::toString)
                .containsExactly("job.conf:1:3: [IgnoredOption] First.", "job.conf:2:2: [KeyColumn] Second.");
    }

    @Test
    void oneMistakeOverManyShardsDoesNotBuryTheOthers() {
        IntStream.range(0, 400).forEach(shard -> problems.error("A", file.at(0), "Shard " + shard));
        assertThat(problems.list()).hasSize(5).last().asString().endsWith("There are 396 more like this here.");
    }

    @Test
    void suggestsOnlyANameThatIsClose() {
        assertThat(Wording.didYouMean("totla", List.of("id", "total"))).isEqualTo(" Did you mean \"total\"?");
        assertThat(Wording.didYouMean("price", List.of("id", "total"))).isEmpty();
    }
}
