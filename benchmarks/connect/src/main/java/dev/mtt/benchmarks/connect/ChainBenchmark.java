package dev.mtt.benchmarks.connect;

import dev.mtt.connect.ApplyJob;
import java.math.BigDecimal;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.MaskField;
import org.apache.kafka.connect.transforms.ReplaceField;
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

/** One record through {@link CustomersJob}, and through the shortest chain of stock transformations that does the same. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
public class ChainBenchmark {
    static final int RECORDS = 1024;
    private static final String TOPIC = "live.shop.customers";
    private static final Schema KEY = SchemaBuilder.struct()
            .name(TOPIC + ".Key")
            .field("id", Schema.INT64_SCHEMA)
            .build();
    private static final Schema VALUE = SchemaBuilder.struct()
            .name(TOPIC + ".Value")
            .optional()
            .field("id", Schema.INT64_SCHEMA)
            .field("name", Schema.OPTIONAL_STRING_SCHEMA)
            .field("email", Schema.OPTIONAL_STRING_SCHEMA)
            .field("phone", Schema.OPTIONAL_STRING_SCHEMA)
            .field("password", Schema.OPTIONAL_STRING_SCHEMA)
            .field("city", Schema.OPTIONAL_STRING_SCHEMA)
            .field("age", Schema.OPTIONAL_INT32_SCHEMA)
            .field("balance", Decimal.builder(2).optional().build())
            .field("active", Schema.OPTIONAL_BOOLEAN_SCHEMA)
            .field(
                    "joined",
                    SchemaBuilder.int64()
                            .name("io.debezium.time.Timestamp")
                            .optional()
                            .build())
            .build();

    private final SourceRecord[] records =
            IntStream.range(0, RECORDS).mapToObj(ChainBenchmark::record).toArray(SourceRecord[]::new);
    private final Transformation<SourceRecord> job = configured(new ApplyJob<>(), Map.of());
    private final Transformation<SourceRecord> dropAndRename = configured(
            new ReplaceField.Value<>(), Map.of("exclude", "password", "renames", "name:full_name,city:town"));
    private final Transformation<SourceRecord> mask =
            configured(new MaskField.Value<>(), Map.of("fields", "email,phone", "replacement", "***"));
    private int next;

    /** For JMH. */
    public ChainBenchmark() {}

    static Transformation<SourceRecord> configured(
            Transformation<SourceRecord> transformation, Map<String, String> properties) {
        transformation.configure(properties);
        return transformation;
    }

    static SourceRecord record(int n) {
        Struct value = new Struct(VALUE)
                .put("id", (long) n)
                .put("name", "Customer " + n)
                .put("email", n + "@example.com")
                .put("phone", "555-01" + n)
                .put("password", "hash" + n)
                .put("city", "City " + n % 40)
                .put("age", n % 90)
                .put("balance", BigDecimal.valueOf(n * 37L, 2))
                .put("active", n % 3 > 0)
                .put("joined", 1_700_000_000_000L + n);
        return new SourceRecord(Map.of(), Map.of(), TOPIC, KEY, new Struct(KEY).put("id", (long) n), VALUE, value);
    }

    private SourceRecord next() {
        next = (next + 1) % RECORDS;
        return records[next];
    }

    @Benchmark
    public SourceRecord mtt() {
        return job.apply(next());
    }

    @Benchmark
    public SourceRecord stock() {
        return stockChain(next());
    }

    SourceRecord stockChain(SourceRecord record) {
        return mask.apply(dropAndRename.apply(record));
    }
}
