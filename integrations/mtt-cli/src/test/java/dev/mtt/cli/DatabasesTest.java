package dev.mtt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.testdatabases.DatabaseServer;
import dev.mtt.testdatabases.MariaDb;
import dev.mtt.testdatabases.PostgreSql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code mtt run} and {@code mtt schema} on real servers. */
@Tag("external")
class DatabasesTest {
    private static final TimeZone OWN_ZONE = TimeZone.getDefault();

    private static MariaDb maria;
    private static PostgreSql postgres;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        // This zone has no 02:30 on 2024-03-10.
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        maria = MariaDb.start();
        postgres = PostgreSql.start();
    }

    @AfterAll
    static void stop() {
        TimeZone.setDefault(OWN_ZONE);
        Stream.of(maria, postgres).filter(Objects::nonNull).forEach(DatabaseServer::close);
    }

    private static Call mtt(Object... args) {
        Map<String, String> environment = Map.of("MTT_DB_PASSWORD", DatabaseServer.PASSWORD);
        return Call.with(new Surroundings(InputStream.nullInputStream(), environment, false), args);
    }

    private Path job(String url, String selection, String transform) throws IOException {
        return Files.writeString(
                folder.resolve("job.conf"),
                "source { Jdbc { url = \"%s\", user = mtt, password = ${MTT_DB_PASSWORD}\n%s } }\ntransform { %s }"
                        .formatted(url, selection, transform));
    }

    private static void create(DatabaseServer server, String database, String script) {
        server.createDatabase(database);
        server.execute(database, script);
    }

    /** The live tables equal what the DDL reader makes of their dump. */
    private void assertAgreesWithItsDump(DatabaseServer server, String database, Path job) throws IOException {
        Path dump = Files.writeString(
                folder.resolve("dump.sql"), server.dump(database, server == maria ? "--no-data" : "--schema-only"));
        assertThat(mtt("schema", job, "--schemas", dump, "--check").exits(0).out())
                .startsWith("No differences");
    }

    @Test
    void masksChinookOnMariaDbAndAgainOnPostgreSql() throws Exception {
        Path chinook = Path.of(Objects.requireNonNull(
                System.getProperty("mtt.chinook"), "Set mtt.chinook to Chinook's MySQL script."));
        create(maria, "Chinook", Files.readString(chinook));
        Path snapshot = folder.resolve("schema.json");
        Path out = folder.resolve("out");
        Path job = job(
                maria.url("Chinook").replace("mariadb", "mysql"),
                "table_path = \"Chinook.\\\\.*\", use_regex = true",
                "Filter { table_match_regex = \"Chinook.(Customer|Employee)\", exclude_fields = [Email, Phone] }");

        mtt("schema", "--url", maria.url("Chinook"), "--user", "mtt", "--out", snapshot)
                .exits(0);
        String summary =
                mtt("run", job, "--schemas", snapshot, "--out", out).exits(0).out();

        assertThat(summary)
                .containsPattern("Chinook.Track +3503 +3503 +0 +0")
                .contains("Wrote 15,607 rows in 11 files");
        assertThat(out.resolve("Chinook.Customer.csv"))
                .content(StandardCharsets.UTF_8)
                .contains("1,Luís,Gonçalves,")
                .doesNotContain("@");
        assertThat(mtt("schema", job, "--schemas", chinook, "--check").exits(0).out())
                .contains("No differences in 11 tables.");
        assertAgreesWithItsDump(maria, "Chinook", job);

        // PostgreSQL loads the CSV that was written, and reading that gives the same bytes.
        Path invoices = out.resolve("Chinook.Invoice.csv");
        create(postgres, "chinook", """
                CREATE TABLE "Invoice" ("InvoiceId" int PRIMARY KEY, "CustomerId" int, "InvoiceDate" timestamp, "BillingAddress" text,
                  "BillingCity" text, "BillingState" text, "BillingCountry" text, "BillingPostalCode" text, "Total" numeric(10,2));
                COPY "Invoice" FROM STDIN CSV HEADER;
                """ + Files.readString(invoices) + "\\.\n");
        mtt("run", job(postgres.url("chinook"), "table_path = chinook.public.Invoice", ""), "--out", out)
                .exits(0);
        assertThat(out.resolve("chinook.public.Invoice.csv")).hasSameBinaryContentAs(invoices);
    }

    @Test
    void readsMariaDbsTypes() throws IOException {
        create(maria, "types", """
                SET time_zone = '+02:00';
                CREATE TABLE `a``b` (id INT PRIMARY KEY, flag BOOLEAN, i1 TINYINT, u1 TINYINT UNSIGNED, u2 SMALLINT UNSIGNED,
                  u3 MEDIUMINT UNSIGNED, u4 INT UNSIGNED, u8 BIGINT UNSIGNED, n DECIMAL(10,2), un DECIMAL(10,2) UNSIGNED,
                  f FLOAT, d DOUBLE, y YEAR, bit1 BIT(1), bits BIT(12), e ENUM('x','y'), j JSON, s TEXT, bin VARBINARY(4),
                  day DATE, clock TIME(3), dt DATETIME(6), ts TIMESTAMP NULL);
                INSERT INTO `a``b` VALUES (1, TRUE, -128, 255, 65535, 16777215, 4294967295, 18446744073709551615, -0.05, 1.5,
                  142857.14, 2.5, 2024, 1, b'101000000001', 'y', '{"a": 1}', '', x'00FF',
                  '1000-01-01', '13:45:10.5', '2024-03-10 02:30:00.000001', '2024-02-29 13:45:10');
                INSERT INTO `a``b` (id, dt) VALUES (0, '1000-01-01 00:00:00');
                INSERT INTO `a``b` (id, day, dt) VALUES (2, '0000-00-00', '0000-00-00 00:00:00');
                """);
        Path job = job(maria.url("types"), "table_path = \"types.a`b\"", "");

        assertThat(mtt("run", job, "--out", folder).exits(0).out())
                .contains("Zero dates (0000-00-00) were read as null.");

        assertThat(Files.readAllLines(folder.resolve("types.a`b.csv")))
                .endsWith(
                        "0" + ",".repeat(21) + "1000-01-01T00:00:00,",
                        "1,true,-128,255,65535,16777215,4294967295,18446744073709551615,-0.05,1.50,142857.14,2.5,2024,true,CgE=,y,\"{\"\"a\"\": 1}\",\"\",AP8=,"
                                + "1000-01-01,13:45:10.5,2024-03-10T02:30:00.000001,2024-02-29T11:45:10",
                        "2" + ",".repeat(22));
        assertAgreesWithItsDump(maria, "types", job);
        maria.execute("types", "INSERT INTO `a``b` (id, clock) VALUES (3, '100:30:00')");
        assertThat(mtt("run", job, "--out", folder).exits(1).err())
                .contains("types.a`b, row 4: Column \"clock\": \"100:30:00.000\" is not a time of day");
    }

    @Test
    void readsPostgreSqlsTypes() throws IOException {
        create(postgres, "types", """
                CREATE DOMAIN price AS numeric(6,2);
                CREATE TYPE mood AS ENUM ('fine');
                CREATE TABLE t (id serial PRIMARY KEY, flag boolean, i2 smallint, n numeric, p price, m money, f real, e mood, j jsonb,
                  s varchar, bin bytea, day date, clock time, tz timetz, ts timestamp, at timestamptz, ints int[], small smallint[], texts text[]);
                INSERT INTO t VALUES (1, true, 2, 1.5, 9.9, -1234.5, 1.1, 'fine', '{}', '', '\\x00ff', '2024-02-29', '13:45:10', '13:45:10+02',
                  '2024-03-10 02:30:00', '2024-02-29 13:45:10+02', '{1,NULL}', '{3}', '{a}');
                INSERT INTO t (id) VALUES (2);
                """);
        Path job = job(postgres.url("types"), "table_path = types.public.t", "");

        mtt("run", job, "--out", folder).exits(0);

        assertThat(Files.readAllLines(folder.resolve("types.public.t.csv")))
                .endsWith(
                        "1,true,2,1.5,9.90,-1234.50,1.1,fine,{},\"\",AP8=,2024-02-29,13:45:10,11:45:10,2024-03-10T02:30:00,2024-02-29T11:45:10,"
                                + "\"[1,null]\",[3],\"[\"\"a\"\"]\"",
                        "2" + ",".repeat(18));
        assertAgreesWithItsDump(postgres, "types", job);
        postgres.execute("types", "INSERT INTO t (id, at) VALUES (3, 'infinity')");
        assertThat(mtt("run", job, "--out", folder).exits(1).err())
                .contains("row 3: Column \"at\": \"infinity\" does not fit timestamp.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void runsQueriesAndReportsDrift(boolean onMariaDb) throws IOException {
        DatabaseServer server = onMariaDb ? maria : postgres;
        String prefix = onMariaDb ? "shop." : "shop.public.";
        create(server, "shop", """
                CREATE TABLE users (id int PRIMARY KEY, name varchar(20) NOT NULL DEFAULT 'none', age int);
                CREATE TABLE orders (id int PRIMARY KEY, total int);
                CREATE TABLE old (id int);
                INSERT INTO users VALUES (1, 'Ada', 36), (2, 'Kim', 40);
                INSERT INTO orders VALUES (1, 5), (2, 7);
                """);
        Path job = job(server.url("shop"), """
                where_condition = "where id > 1"
                table_list = [{ table_path = %susers }, { table_path = %sold }, { query = "select id, total * 2 as twice from orders;" }]
                """.formatted(prefix, prefix), "");
        Path snapshot = folder.resolve("schema.json");

        mtt("schema", job, "--out", snapshot).exits(0);
        mtt("run", job, "--schemas", snapshot, "--out", folder, "--format", "jsonl")
                .exits(0);

        assertThat(snapshot)
                .content(StandardCharsets.UTF_8)
                .contains("\"nullable\": false, \"length\": 20, \"default\": \"none\"", "\"primaryKey\": [\"id\"]")
                .doesNotContain(DatabaseServer.PASSWORD);
        assertThat(folder.resolve(prefix + "orders.jsonl")).hasContent("{\"id\":2,\"twice\":14}");
        mtt("schema", job, "--schemas", snapshot, "--check").exits(0);

        server.execute("shop", "ALTER TABLE users ADD phone text; DROP TABLE old;");
        assertThat(mtt("schema", job, "--schemas", snapshot, "--check").exits(1).out())
                .contains(
                        prefix + "users\n  Column \"phone\" (string) is new.\n  => The job would stop",
                        prefix + "old\n  The table is gone.");
        assertThat(mtt("run", job, "--schemas", snapshot, "--out", folder)
                        .exits(1)
                        .err())
                .contains("phone");
    }

    @Test
    void aQueryCannotWrite() throws IOException {
        create(postgres, "counter", "CREATE SEQUENCE s;");

        assertThat(mtt("run", job(postgres.url("counter"), "query = \"select nextval('s')\"", ""), "--out", folder)
                        .exits(1)
                        .err())
                .contains("read-only");
    }

    @Test
    void neverPrintsAPassword() {
        for (String url : List.of(
                maria.url("mysql") + "?user=mtt&password=s3cret",
                postgres.url("a/b") + "?password=s3cret",
                "jdbc:other:x?password=s3cret")) {
            Call call = Call.mtt("schema", "--url", url).exits(1);
            assertThat(call.out() + call.err()).startsWith("error: ").doesNotContain("s3cret");
        }
    }
}
