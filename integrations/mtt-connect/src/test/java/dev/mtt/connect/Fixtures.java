package dev.mtt.connect;

import dev.mtt.processor.JobRequest;
import dev.mtt.processor.shell.JobLoader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Small jobs on the table {@code shop.users}, and records of it as Debezium sends them. */
final class Fixtures {
    static final String TOPIC = "live.shop.users";
    static final String FIELDS = "email = string, age = int, tier = string";
    static final Schema KEY = SchemaBuilder.struct()
            .name(TOPIC + ".Key")
            .field("email", Schema.STRING_SCHEMA)
            .build();
    static final Schema USER = SchemaBuilder.struct()
            .name(TOPIC + ".Value")
            .optional()
            .field("email", Schema.STRING_SCHEMA)
            .field("age", Schema.OPTIONAL_INT32_SCHEMA)
            .field(
                    "tier",
                    SchemaBuilder.string().optional().defaultValue("basic").build())
            .build();
    static final Schema SOURCE = SchemaBuilder.struct()
            .field("connector", Schema.STRING_SCHEMA)
            .field("db", Schema.STRING_SCHEMA)
            .field("table", Schema.OPTIONAL_STRING_SCHEMA)
            .field("query", Schema.OPTIONAL_STRING_SCHEMA)
            .field("ts_ms", Schema.INT64_SCHEMA)
            .build();
    static final Schema ENVELOPE = SchemaBuilder.struct()
            .name(TOPIC + ".Envelope")
            .field("before", USER)
            .field("after", USER)
            .field("source", SOURCE)
            .field("op", Schema.STRING_SCHEMA)
            .field("ts_ms", Schema.INT64_SCHEMA)
            .build();

    private Fixtures() {}

    static String table(String path, String fields) {
        return "{ schema { table = \"" + path + "\", fields { " + fields
                + " }, primaryKey { name = pk, columnNames = [email] } } }";
    }

    static ApplyJob<SourceRecord> job(String transforms, String... properties) {
        return jobOn(table("shop.users", FIELDS), transforms, properties);
    }

    static ApplyJob<SourceRecord> jobOn(String tables, String transforms, String... properties) {
        return anyJob(tables, transforms, properties);
    }

    static <R extends ConnectRecord<R>> ApplyJob<R> anyJob(String tables, String transforms, String... properties) {
        String text = "source { FakeSource { tables_configs = [" + tables + "] } }\ntransform {\n" + transforms + "\n}";
        ApplyJob<R> job = new ApplyJob<>();
        job.start(JobLoader.load(JobRequest.ofText(text)).dispatcher(), Settings.parse(properties(properties)));
        return job;
    }

    static Map<String, String> properties(String... pairs) {
        return Stream.of(pairs)
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    static String sql(String query) {
        return "Sql { query = \"" + query + "\" }\n";
    }

    static Struct struct(Schema schema, Object... values) {
        Struct struct = new Struct(schema);
        schema.fields().forEach(field -> struct.put(field, values[field.index()]));
        return struct;
    }

    static Struct user(String email, Integer age) {
        return struct(USER, email, age, null);
    }

    static SourceRecord record(String topic, Struct key, Struct value) {
        return new SourceRecord(
                Map.of(),
                Map.of(),
                topic,
                key == null ? null : key.schema(),
                key,
                value == null ? null : value.schema(),
                value);
    }

    static SourceRecord change(String op, Struct before, Struct after) {
        Struct image = after == null ? before : after;
        Struct source = struct(SOURCE, "mysql", "shop", "users", "the statement", 1000L);
        return record(
                TOPIC,
                image == null ? null : struct(KEY, image.get("email")),
                struct(ENVELOPE, before, after, source, op, 1250L));
    }

    static SourceRecord plain(Struct user) {
        return record(TOPIC, struct(KEY, user.get("email")), user);
    }

    static SourceRecord tombstone(String email) {
        return record(TOPIC, struct(KEY, email), null);
    }

    /** A record as {@code topic {key} op {before} {after}}, without the parts that it lacks. */
    static String show(ConnectRecord<?> record) {
        if (record == null) {
            return "dropped";
        }
        Stream<Object> parts = record.value() instanceof Struct value && Envelope.matches(value.schema())
                ? Stream.of(value.get("op"), value.get("before"), value.get("after"))
                : Stream.of(Objects.requireNonNullElse(record.value(), "tombstone"));
        return Stream.concat(Stream.of(record.topic(), record.key()), parts)
                .filter(Objects::nonNull)
                .map(Fixtures::text)
                .collect(Collectors.joining(" "));
    }

    private static String text(Object value) {
        return value instanceof Struct struct
                ? struct.schema().fields().stream()
                        .map(field -> field.name() + "=" + struct.get(field))
                        .collect(Collectors.joining(",", "{", "}"))
                : value.toString();
    }

    static String resource(String name) throws IOException {
        try (InputStream in = Fixtures.class.getResourceAsStream("/" + name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
