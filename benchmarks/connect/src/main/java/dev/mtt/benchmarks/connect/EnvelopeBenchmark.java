package dev.mtt.benchmarks.connect;

import static dev.mtt.benchmarks.connect.ChainBenchmark.RECORDS;
import static dev.mtt.benchmarks.connect.ChainBenchmark.configured;

import dev.mtt.connect.ApplyJob;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.ExtractField;
import org.apache.kafka.connect.transforms.Transformation;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * {@link ChainBenchmark}'s rows as Debezium's change events. Stock transformations cannot reach into an envelope, so
 * their side takes the new row out and gives only that, where MTT gives a whole event.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
public class EnvelopeBenchmark {
    private static final Struct SOURCE = source();
    private static final Schema IMAGE = ChainBenchmark.record(0).valueSchema();
    private static final Schema ENVELOPE = SchemaBuilder.struct()
            .name("live.shop.customers.Envelope")
            .field("before", IMAGE)
            .field("after", IMAGE)
            .field("source", SOURCE.schema())
            .field("transaction", SchemaBuilder.struct().optional().build())
            .field("op", Schema.STRING_SCHEMA)
            .field("ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
            .field("ts_us", Schema.OPTIONAL_INT64_SCHEMA)
            .field("ts_ns", Schema.OPTIONAL_INT64_SCHEMA)
            .build();

    private final SourceRecord[] creates = events("c");
    private final SourceRecord[] updates = events("u");
    private final Transformation<SourceRecord> job = configured(new ApplyJob<>(), Map.of());
    private final Transformation<SourceRecord> unwrap =
            configured(new ExtractField.Value<>(), Map.of("field", "after"));
    private final ChainBenchmark flat = new ChainBenchmark();
    private int next;

    /** For JMH. */
    public EnvelopeBenchmark() {}

    /** Has the sixteen fields of MariaDB's. */
    private static Struct source() {
        SchemaBuilder schema = SchemaBuilder.struct();
        Stream.of("version", "connector", "name", "snapshot", "db", "sequence", "table", "gtid", "file", "query")
                .forEach(name -> schema.field(name, Schema.OPTIONAL_STRING_SCHEMA));
        Stream.of("ts_ms", "ts_us", "ts_ns", "server_id", "pos", "row")
                .forEach(name -> schema.field(name, Schema.INT64_SCHEMA));
        Struct source = new Struct(schema.build());
        schema.fields().forEach(field -> source.put(field.name(), field.schema().isOptional() ? field.name() : 1L));
        return source.put("db", "shop").put("table", "customers").put("query", null);
    }

    private static SourceRecord[] events(String op) {
        return IntStream.range(0, RECORDS)
                .mapToObj(ChainBenchmark::record)
                .map(row -> row.newRecord(
                        row.topic(), null, row.keySchema(), row.key(), ENVELOPE, envelope(op, row.value()), null))
                .toArray(SourceRecord[]::new);
    }

    private static Struct envelope(String op, Object row) {
        return new Struct(ENVELOPE)
                .put("before", op.equals("u") ? row : null)
                .put("after", row)
                .put("source", SOURCE)
                .put("op", op)
                .put("ts_ms", 1L)
                .put("ts_us", 1_000L)
                .put("ts_ns", 1_000_000L);
    }

    private SourceRecord next(SourceRecord[] events) {
        next = (next + 1) % RECORDS;
        return events[next];
    }

    @Benchmark
    public SourceRecord mttCreate() {
        return job.apply(next(creates));
    }

    @Benchmark
    public SourceRecord mttUpdate() {
        return job.apply(next(updates));
    }

    @Benchmark
    public SourceRecord stockNewRowOnly() {
        return flat.stockChain(unwrap.apply(next(creates)));
    }
}
