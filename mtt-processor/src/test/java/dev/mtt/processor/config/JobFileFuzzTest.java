package dev.mtt.processor.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.processor.diagnostic.SourceFile;
import dev.mtt.processor.schema.SchemaBlocks;
import dev.mtt.processor.schema.TypeGrammar;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Any text is read or cleanly refused. The build runs the seeds; {@code JAZZER_FUZZ=1} searches for more. */
class JobFileFuzzTest {
    static Stream<byte[]> files() {
        return Stream.of(
                        "a = [x], b { c = \"\\u0041${d:e}\" }\nsink { S { v = ${a} [${?z}], w->x = ${b.c}\"\"\"q\"\"\" } } # c",
                        "{\"source\": [{\"plugin_name\": \"F\", \"schema\": {\"fields\": {\"a\": \"map<int,{b=date}>\"}}}]}",
                        """
                        source { F { tables_configs = [{ schema { table = a.b, schema_first = true
                          columns = [{ name = a, type = "decimal(3,1)", columnLength = 1, defaultValue = [1] }]
                          primaryKey { columnNames = "a,b" }, partition_keys = [a]
                          constraintKeys = [{ constraintName = k, constraintType = UNIQUE_KEY,
                            constraintColumns = [{ columnName = a, sortType = DESC }] }] } }] } }
                        """)
                .map(text -> text.getBytes(StandardCharsets.UTF_8));
    }

    @MethodSource("files")
    @FuzzTest(maxDuration = "40s")
    void readsOrRefusesAnyFile(byte[] bytes) {
        Problems problems = new Problems();
        problems.attempt(() -> JobFiles.read(bytes, Map.of("d", "given"))).ifPresent(job -> {
            job.sources().forEach(source -> SchemaBlocks.read(source, problems));
            job.sinks().forEach(sink -> sink.options().all().forEach(JobFileFuzzTest::checkPositions));
        });
        problems.list().forEach(problem -> assertInFile(problem.position()));
    }

    private static void checkPositions(Option option) {
        if (option.node() instanceof Node.Scalar scalar) {
            IntStream.rangeClosed(0, scalar.text().length()).forEach(i -> assertInFile(scalar.positionAt(i)));
        }
    }

    private static void assertInFile(Position position) {
        assertThat(position.offset()).isBetween(0, position.file().text().length());
        assertThat(position.column()).isPositive();
    }

    @ValueSource(
            strings = {"MAP<string, array<decimal(10, 2)>>", "{a = int, \"b c\": \"row<d long>\"}", "timestamp_tz"})
    @FuzzTest(maxDuration = "20s")
    void readsOrRefusesAnyType(String text) {
        Position position = new SourceFile("job.conf", "").at(0);
        new Problems()
                .attempt(() -> TypeGrammar.parse(String.valueOf(text), position))
                .ifPresent(type -> assertThat(type.javaClass()).isNotNull());
    }
}
