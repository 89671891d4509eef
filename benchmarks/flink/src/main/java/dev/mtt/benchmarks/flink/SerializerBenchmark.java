package dev.mtt.benchmarks.flink;

import dev.mtt.flink.RowType;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.DataType.Simple;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Writes a row of eight columns and reads it back, with MTT's serializer and with the Kryo that Flink falls back to. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"--add-opens=java.base/java.util=ALL-UNNAMED", "--add-opens=java.base/java.time=ALL-UNNAMED"})
public class SerializerBenchmark {
    private static final int ROWS = 1024;
    private static final TableSchema TABLE = TableSchema.of(
            "shop.orders",
            List.of(
                    Column.of("id", Simple.BIGINT),
                    Column.of("name", Simple.STRING),
                    Column.of("email", Simple.STRING),
                    Column.of("qty", Simple.INT),
                    Column.of("weight", Simple.DOUBLE),
                    Column.of("total", new DataType.Decimal(10, 2)),
                    Column.of("paid", Simple.BOOLEAN),
                    Column.of("placed", Simple.TIMESTAMP)),
            List.of("id"));

    // Kryo rebuilds a map by adding to it, so the empty metadata is a mutable one.
    private final Row[] rows = IntStream.range(0, ROWS)
            .mapToObj(n -> row(n).withMetadata(new HashMap<>()))
            .toArray(Row[]::new);
    private final TypeSerializer<Row> mtt = RowType.of(List.of(TABLE)).createSerializer(new SerializerConfigImpl());
    private final TypeSerializer<Row> kryo = kryo();
    private final TypeSerializer<Row> tunedKryo =
            kryo(Row.class, RowKind.class, Object[].class, HashMap.class, BigDecimal.class, LocalDateTime.class);
    private final DataOutputSerializer out = new DataOutputSerializer(1024);
    private final DataInputDeserializer in = new DataInputDeserializer();
    private int next;

    /** For JMH. */
    public SerializerBenchmark() {}

    private static Row row(int n) {
        return Row.of(
                TABLE.path(),
                RowKind.INSERT,
                (long) n,
                "Customer " + n,
                n % 8 == 0 ? null : n + "@example.com",
                n % 100,
                n / 8.0,
                BigDecimal.valueOf(n * 37L, 2),
                n % 3 > 0,
                LocalDateTime.of(2024, 2, 29, 0, 0).plusSeconds(n));
    }

    private static TypeSerializer<Row> kryo(Class<?>... registered) {
        SerializerConfigImpl config = new SerializerConfigImpl();
        Stream.of(registered).forEach(config::registerKryoType);
        return new GenericTypeInfo<>(Row.class).createSerializer(config);
    }

    private Row roundTrip(TypeSerializer<Row> serializer) throws IOException {
        next = (next + 1) % ROWS;
        out.clear();
        serializer.serialize(rows[next], out);
        in.setBuffer(out.getSharedBuffer(), 0, out.length());
        return serializer.deserialize(in);
    }

    @Benchmark
    public Row mtt() throws IOException {
        return roundTrip(mtt);
    }

    @Benchmark
    public Row kryoAsItComes() throws IOException {
        return roundTrip(kryo);
    }

    @Benchmark
    public Row kryoWithClassesRegistered() throws IOException {
        return roundTrip(tunedKryo);
    }
}
