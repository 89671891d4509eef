package dev.mtt.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** What a writer writes, its reader reads back: every type, null against empty, and the kinds. */
class RoundTripTest {
    private static final String ALL_TYPES = """
            source { FakeSource { schema { table = "db.all", fields {
              s = string, b = boolean, i1 = tinyint, i2 = smallint, i4 = int, i8 = bigint, f = float, d = double
              n = "decimal(38,9)", bytes = bytes, day = date, clock = time, ts = timestamp, tz = timestamp_tz
              list = "array<string>", map = "map<int,date>", nested { a = string, b = double }, v = float_vector
            } } } }
            """;
    private static final String ONE_COLUMN =
            "source { FakeSource { schema { table = db.one, fields { s = string } } } }";

    private Path folder;

    @BeforeProperty
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory("mtt-round-trip");
    }

    @AfterProperty
    void deleteFolder() throws IOException {
        for (String name : Runs.names(folder)) {
            Files.delete(folder.resolve(name));
        }
        Files.delete(folder);
    }

    @Property(seed = "7", tries = 150)
    void allTypes(@ForAll("wideRows") List<Row> rows, @ForAll Format format) throws IOException {
        assertThat(roundTrip(Runs.job(ALL_TYPES), rows, format)).isEqualTo(rows);
    }

    @Property(seed = "7", tries = 300)
    void oneColumn(@ForAll("narrowRows") List<Row> rows, @ForAll Format format) throws IOException {
        assertThat(roundTrip(Runs.job(ONE_COLUMN), rows, format)).isEqualTo(rows);
    }

    private List<Row> roundTrip(Dispatcher job, List<Row> rows, Format format) throws IOException {
        TableSchema table = job.inputSchemas().get(0);
        try (Sink sink = Sink.folder(folder, format)) {
            rows.forEach(sink.open(table));
            sink.commit();
        }
        return Runs.run(job, Source.files(folder.resolve(table.path() + format.extension())))
                .rows();
    }

    @Provide
    Arbitrary<List<Row>> narrowRows() {
        return changes(texts().injectNull(0.3).map(text -> new Object[] {text}), "db.one");
    }

    @Provide
    Arbitrary<List<Row>> wideRows() {
        Arbitrary<LocalDateTime> times = Combinators.combine(
                        Arbitraries.longs().between(-70_000_000_000L, 300_000_000_000L),
                        Arbitraries.of(0, 1, 120_000_000, 999_999_999))
                .as((second, nano) -> LocalDateTime.ofEpochSecond(second, nano, ZoneOffset.UTC));
        Arbitrary<Double> doubles = Arbitraries.oneOf(
                Arbitraries.longs().map(Double::longBitsToDouble),
                Arbitraries.of(0.1, -0.0, 1e300, Double.NaN, Double.NEGATIVE_INFINITY));
        Arbitrary<byte[]> bytes = Arbitraries.bytes().array(byte[].class).ofMaxSize(5);
        List<Arbitrary<?>> columns = List.of(
                texts(),
                Arbitraries.of(true, false),
                Arbitraries.bytes(),
                Arbitraries.shorts(),
                Arbitraries.integers(),
                Arbitraries.longs(),
                Arbitraries.integers().map(Float::intBitsToFloat),
                doubles,
                Arbitraries.bigIntegers()
                        .between(BigInteger.TEN.pow(37).negate(), BigInteger.TEN.pow(37))
                        .map(digits -> new BigDecimal(digits, 9)),
                bytes,
                times.map(LocalDateTime::toLocalDate),
                times.map(LocalDateTime::toLocalTime),
                times,
                times.map(time -> time.atOffset(ZoneOffset.ofHoursMinutes(-3, -30))),
                texts().injectNull(0.2).array(String[].class).ofMaxSize(3),
                Arbitraries.maps(Arbitraries.integers(), times.map(LocalDateTime::toLocalDate))
                        .ofMaxSize(2),
                Combinators.combine(texts(), doubles).as((a, b) -> Row.of("", RowKind.INSERT, a, b)),
                bytes.map(ByteBuffer::wrap));
        List<Arbitrary<Object>> nullable = columns.stream()
                .map(column -> column.asGeneric().injectNull(0.2))
                .toList();
        return changes(Combinators.combine(nullable).as(List::toArray), "db.all");
    }

    private static Arbitrary<String> texts() {
        return Arbitraries.of(
                        "a", " ", "\t", "\"", ",", ";", "\n", "\r", "\\N", "#", "é", "😀", "\uFEFF", "\0", "s",
                        "\u3000")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }

    /** Inserts, deletes, and updates as pairs. */
    private static Arbitrary<List<Row>> changes(Arbitrary<Object[]> values, String table) {
        Arbitrary<List<RowKind>> kinds = Arbitraries.of(List.of(
                List.of(RowKind.INSERT),
                List.of(RowKind.DELETE),
                List.of(RowKind.UPDATE_BEFORE, RowKind.UPDATE_AFTER)));
        return Combinators.combine(kinds, values)
                .as((change, row) ->
                        change.stream().map(kind -> Row.of(table, kind, row)).toList())
                .list()
                .ofMaxSize(5)
                .map(changes -> changes.stream().flatMap(List::stream).toList());
    }
}
