package dev.mtt.cli;

import static dev.mtt.cli.Call.jar;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jar, started as users start it. */
class JarIT {
    private static final String FIVE_TABLES = Stream.of("abc", "abcd", "xyz", "xyzxyz", "www")
            .map("{ schema { table = test.%s, fields { id = bigint, name = string, phone = string } } }"::formatted)
            .collect(Collectors.joining("\n", "source { FakeSource { tables_configs = [\n", "\n] } }\n"));

    @TempDir
    Path folder;

    private Path job(String transforms) throws IOException {
        return Files.writeString(folder.resolve("job.conf"), FIVE_TABLES + "transform {\n" + transforms + "\n}");
    }

    @Test
    void explainShowsEachTablesRuleAndColumns() throws Exception {
        Path job = job("""
                Copy {
                  table_match_regex = "test.a.*", src_field = name, dest_field = name1
                  table_transform = [
                    { table_path = test.xyz, src_field = name, dest_field = name2 }
                    { table_path = test.xyzxyz, src_field = name, dest_field = name3 }
                  ]
                }""");
        Path page = folder.resolve("plan.html");

        String plan = jar("explain", job).exits(0).out();
        jar("explain", job, "--html", page).exits(0);

        assertThat(plan)
                .containsSubsequence("test.abc", "regex", "name1")
                .containsSubsequence("test.xyz", "entry", "name2");
        assertThat(plan).contains("test.abcd", "test.xyzxyz", "name3", "test.www");
        assertThat(page)
                .content(StandardCharsets.UTF_8)
                .containsIgnoringCase("<!doctype html")
                .contains("name3");
    }

    @Test
    void checkNamesTheOneTableThatKeepsASensitiveColumn() throws Exception {
        Path job = job("Filter { table_match_regex = \"test.(abc|abcd|xyz|xyzxyz)\", exclude_fields = [phone] }");

        jar("check", job).exits(0);
        assertThat(jar("check", job, "--sensitive", "*.phone").exits(1).err())
                .contains("test.www", "phone")
                .doesNotContain("test.abc");
    }

    @Test
    void checkFollowsASensitiveColumnThroughACopy() throws Exception {
        String drop = "Filter { exclude_fields = [phone] }";
        jar("check", job(drop), "--sensitive", "*.phone").exits(0);

        Path job = job("Copy { table_match_regex = test.xyz, src_field = phone, dest_field = contact }\n" + drop);

        assertThat(jar("check", job, "--sensitive", "*.phone").exits(1).err()).contains("test.xyz", "contact");
    }

    @Test
    void runsAFileSeveralTimesTheSizeOfItsHeapInAnyLocale() throws Exception {
        Path in = folder.resolve("test.abc.csv");
        try (Writer csv = Files.newBufferedWriter(in)) {
            csv.write("id,name,phone\n");
            for (int i = 0; i < 100_000; i++) {
                csv.write(i + "," + "Zoë ".repeat(200) + "!,555\n");
            }
        }
        Path job = job("Filter { exclude_fields = [phone] }");

        Call call = jar(
                List.of("-Xmx32m", "-Duser.language=tr"),
                Map.of("LC_ALL", "C"),
                "run",
                job,
                "--in",
                in,
                "--out",
                folder.resolve("out"));

        assertThat(call.exits(0).out()).contains("Wrote 100,000 rows");
        assertThat(call.err()).isEmpty();
        assertThat(Files.size(folder.resolve("out/test.abc.csv")))
                .isEqualTo(Files.size(in) - ",phone".length() - 100_000L * ",555".length());
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "mysql", "postgresql"})
    void holdsTheDriversAndKeepsTheirPasswordsQuiet(String scheme) throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new Thread(() -> hangUp(silent)).start();
            String url = "jdbc:" + scheme + "://127.0.0.1:" + silent.getLocalPort() + "/shop?user=me&password=s3cret";

            assertThat(jar("schema", "--url", url).exits(1).err())
                    .startsWith("error: Cannot connect to the database: ")
                    .doesNotContain("s3cret");
        }
    }

    private static void hangUp(ServerSocket server) {
        try {
            while (true) {
                server.accept().close();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }
}
