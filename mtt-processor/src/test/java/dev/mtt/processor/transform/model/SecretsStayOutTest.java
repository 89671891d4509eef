package dev.mtt.processor.transform.model;

import static dev.mtt.processor.transform.model.ModelServer.error;
import static dev.mtt.processor.transform.model.ModelServer.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mtt.processor.Jobs;
import dev.mtt.processor.shell.JobLoader;
import dev.mtt.processor.shell.TransformJobProcessor;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.JobSettings;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Looks for a job's secrets and connector passwords in everything that a build and a run give out. */
class SecretsStayOutTest extends ModelTestBase {
    private static final String CIPHER_KEY = "Um4kN2d2WnA5eEIzcUw4dw==";
    private static final String SOURCE_PASSWORD = "Rt5wXe2uGo9a";
    private static final String SINK_PASSWORD = "Ns8yBi4kFd7c";
    private static final String TOKEN = "24.Gv6pEa1sUz0m";

    private static final String JOB = """
            source {
              Jdbc {
                url = "jdbc:mysql://db/shop?password=%1$s"
                password = "%1$s"
                schema { table = "db.t", fields { id = int, name = string } }
              }
            }
            transform {
              FieldEncrypt { fields = [name], key = "${CIPHER_KEY}" }
              %3$s
              %4$s
            }
            sink { Jdbc { password = "${SINK_PASSWORD:%2$s}" } }
            """.formatted(
                    SOURCE_PASSWORD,
                    SINK_PASSWORD,
                    llm("""
                        model_provider = CUSTOM, api_path = "${URL}/v1?key=${KEY}"
                        custom_config {
                          custom_request_headers { Authorization = "Bearer ${KEY}" }
                          custom_request_body { q = "${input}", api_key = "${SECRET}" }
                          custom_response_parse = "$.answer"
                        }"""),
                    embedding("model_provider = QIANFAN, secret_key = \"${SECRET}\", oauth_path = \"${URL}/token\""));

    /** Any eight characters of a secret count as a leak. */
    private static void assertClean(String what, String text) {
        for (String secret : List.of(KEY, SECRET, CIPHER_KEY, SOURCE_PASSWORD, SINK_PASSWORD, TOKEN)) {
            for (int i = 0; i + 8 <= secret.length(); i++) {
                assertThat(text).as(what).doesNotContain(secret.substring(i, i + 8));
            }
        }
    }

    private static void assertClean(Throwable thrown, String message) {
        assertThat(thrown).hasMessageContaining(message);
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        assertClean("the exception", trace.toString());
    }

    private static String run(String tool, int status, String... arguments) {
        StringWriter messages = new StringWriter();
        PrintWriter out = new PrintWriter(messages, true);
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments))
                .as("%s", messages)
                .isEqualTo(status);
        return messages.toString();
    }

    /** Builds as a careless user would, who hands the secrets to the compiler too. Gives the compiler's messages. */
    private static String build(Path project, String job, int status) throws IOException {
        Path jobs = Files.createDirectories(project.resolve("jobs"));
        Files.writeString(jobs.resolve("job.conf"), job);
        Path source = Files.writeString(
                project.resolve("Job.java"),
                "package acme; @dev.mtt.annotations.TransformJob(\"job.conf\") public final class Job {}");
        return run(
                "javac",
                status,
                "-g",
                "-processor",
                TransformJobProcessor.class.getName(),
                "-Amtt.var.KEY=" + KEY,
                "-Amtt.var.SECRET=" + SECRET,
                "-Amtt.var.CIPHER_KEY=" + CIPHER_KEY,
                "-cp",
                jobs + File.pathSeparator + System.getProperty("java.class.path"),
                "-d",
                Files.createDirectories(project.resolve("target/classes")).toString(),
                "-s",
                Files.createDirectories(project.resolve("target/generated")).toString(),
                source.toString());
    }

    @Test
    void notInSourcesReportsClassesOrTheJar(@TempDir Path project) throws IOException {
        assertClean("the compiler's messages", build(project, JOB.replace("?key=${KEY}", ""), 0));
        Path jar = project.resolve("job.jar");
        run(
                "jar",
                0,
                "--create",
                "--file",
                jar.toString(),
                "-C",
                project.resolve("target/classes").toString(),
                ".");

        Map<String, byte[]> files = new TreeMap<>();
        try (Stream<Path> built = Files.walk(project.resolve("target"));
                JarFile packaged = new JarFile(jar.toFile())) {
            for (Path file : built.filter(Files::isRegularFile).toList()) {
                files.put(file.getFileName().toString(), Files.readAllBytes(file));
            }
            for (JarEntry entry : Collections.list(packaged.entries())) {
                files.put(
                        "job.jar!" + entry.getName(),
                        packaged.getInputStream(entry).readAllBytes());
            }
        }

        assertThat(files).containsKeys("JobDispatcher.java", "JobDispatcher.class", "job.jar!acme/JobDispatcher.class");
        files.forEach((name, bytes) -> assertClean(name, new String(bytes, StandardCharsets.ISO_8859_1)));
    }

    static Stream<String> mistakes() {
        return Stream.of(
                JOB,
                JOB.replace("${KEY}", KEY),
                JOB.replace("${SECRET}", SECRET),
                JOB.replace("${CIPHER_KEY}", CIPHER_KEY),
                JOB.replace("${CIPHER_KEY}", "${CIPHER_KEY:" + CIPHER_KEY + "}"),
                JOB.replace("\"${CIPHER_KEY}\"", "${stored}") + "stored = \"" + CIPHER_KEY + "\"",
                JOB.replace("api_key = \"${KEY}\"", "api_ky = \"" + KEY + "\""),
                JOB.replace("\"${KEY}\"", "[\"" + KEY + "\"]"),
                JOB.replace("${URL}", "https://me:" + SECRET.replace('/', '_') + "@example.com"),
                JOB.replace("password = \"" + SOURCE_PASSWORD + "\"", "password = \"" + SOURCE_PASSWORD),
                JOB.replace("password = \"" + SOURCE_PASSWORD + "\"", "password \"" + SOURCE_PASSWORD + "\""),
                JOB.replace("password = \"" + SOURCE_PASSWORD + "\"", "password = a@" + SOURCE_PASSWORD),
                JOB.replace("password = \"" + SOURCE_PASSWORD + "\"", "password = a," + SOURCE_PASSWORD));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void notInBuildErrors(String job, @TempDir Path project) throws IOException {
        String messages = build(project, job, 1);

        assertThat(messages).contains("job.conf:");
        assertClean("the compiler's messages", messages);
    }

    private static JobSettings settings(String url, String key, String cipherKey) {
        return JobSettings.defaults()
                .withVariables(Map.of("URL", url, "KEY", key, "SECRET", SECRET, "CIPHER_KEY", cipherKey));
    }

    @Test
    void notInErrorsAtStartUp() {
        JobLoader.Loaded job = Jobs.load(JOB);
        JobLoader.Loaded plain = load(llm(""));

        assertClean(catchThrowableOfType(RuntimeException.class, () -> job.dispatcher(settings())), "${CIPHER_KEY}");
        assertClean(
                catchThrowableOfType(
                        RuntimeException.class, () -> job.dispatcher(settings(server.url(), KEY, "!" + CIPHER_KEY))),
                "key");
        assertClean(
                catchThrowableOfType(
                        RuntimeException.class, () -> job.dispatcher(settings(server.url(), KEY + " ^", CIPHER_KEY))),
                "api_path (line 10) is not an http or https URL");
        assertClean(
                catchThrowableOfType(
                        RuntimeException.class, () -> plain.dispatcher(settings(server.url(), KEY + "\nx", ""))),
                "The header Authorization for api_path (line 3) holds a line break");
        assertThat(server.requests()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 302, 400, 401, 403, 429, 500})
    void notInRowErrorsWhenTheServerEchoesThem(int status) {
        Dispatcher job = Jobs.load(JOB).dispatcher(settings(server.url(), KEY, CIPHER_KEY));
        for (String echoing : List.of("/v1?", "/token", "/v1/m-1")) {
            for (boolean asJson : List.of(true, false)) {
                server.answer(request -> {
                    if (!request.target().startsWith(echoing)) {
                        return reply(200, "{\"answer\":\"ok\",\"access_token\":\"" + TOKEN + "\"}");
                    }
                    String echo =
                            request.target() + " " + request.headers().get("Authorization") + " " + request.body();
                    return asJson ? error(status, echo) : reply(status, "<p>" + echo, "Location", request.target());
                });

                assertClean(failure(job), "answered");
            }
        }
    }

    @Test
    void notInRowErrorsWhenTheConnectionBreaks() {
        Dispatcher job = Jobs.load(JOB).dispatcher(settings(server.url(), KEY, CIPHER_KEY));
        server.answerInTurn(exchange -> {});

        assertClean(failure(job), "broke off the exchange");
    }
}
