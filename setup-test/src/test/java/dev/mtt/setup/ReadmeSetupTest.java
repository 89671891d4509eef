package dev.mtt.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.maven.shared.invoker.DefaultInvocationRequest;
import org.apache.maven.shared.invoker.DefaultInvoker;
import org.apache.maven.shared.invoker.InvocationRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the README as a new user would: its pom lines, its job file and its Java, with nothing added. */
class ReadmeSetupTest {
    private static final Path REPOSITORY = Path.of(System.getProperty("test.repository"));

    @TempDir
    Path project;

    private static String readme(String language, String holding) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../README.md")))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(holding))
                .findFirst()
                .orElseThrow();
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(project.resolve(name).getParent());
        Files.writeString(project.resolve(name), text);
    }

    private String build(int expectedExit) throws Exception {
        StringBuilder log = new StringBuilder();
        InvocationRequest request = new DefaultInvocationRequest()
                .setBaseDirectory(project.toFile())
                .addArg("package")
                .setBatchMode(true)
                .setNoTransferProgress(true)
                .setLocalRepositoryDirectory(REPOSITORY.toFile())
                .setJavaHome(new File(System.getProperty("java.home")))
                .setMavenOpts("-XX:TieredStopAtLevel=1")
                .setInputStream(InputStream.nullInputStream())
                .setOutputHandler(line -> log.append(line).append('\n'));
        assertThat(new DefaultInvoker().execute(request).getExitCode())
                .as(log::toString)
                .isEqualTo(expectedExit);
        return log.toString();
    }

    private Path jar() {
        return project.resolve("target/user-1.jar");
    }

    /** Runs the jar with nothing but what the runtime depends on. */
    private String run(String pathOption, String... main) throws Exception {
        List<String> path = new ArrayList<>(List.of(jar().toString()));
        for (String library : List.of("dev/mtt/mtt-runtime", "dev/mtt/mtt-annotations")) {
            try (Stream<Path> files = Files.walk(REPOSITORY.resolve(library))) {
                files.map(Path::toString)
                        .filter(name -> name.endsWith("SNAPSHOT.jar"))
                        .forEach(path::add);
            }
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                pathOption,
                String.join(File.pathSeparator, path)));
        command.addAll(List.of(main));
        Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(java.getInputStream().readAllBytes(), UTF_8);
        assertThat(java.waitFor()).as(output).isZero();
        return output.strip();
    }

    @Test
    void aUsersProjectBuildsRunsAndFollowsItsJobFile() throws Exception {
        String job = readme("hocon", "source");
        write(
                "pom.xml",
                "<project><modelVersion>4.0.0</modelVersion><groupId>demo</groupId><artifactId>user</artifactId><version>1</version>\n"
                        + readme("xml", "mtt-processor") + "</project>");
        write("src/main/resources/job.conf", job);
        write("src/main/java/com/example/OrdersJob.java", readme("java", "@TransformJob"));
        build(0);
        assertThat(run("-cp", "com.example.OrdersJob")).isEqualTo("shop.customers +I [1, Ada, 555-****]");
        try (ZipFile jar = new ZipFile(jar().toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .contains("com/example/OrdersJobDispatcher.class")
                    .noneMatch(name -> name.matches(".*\\.(conf|html|txt)"));
        }

        write("src/main/resources/job.conf", job.replace("****", "xxxx"));
        build(0);
        assertThat(run("-cp", "com.example.OrdersJob")).endsWith("555-xxxx]");

        write(
                "src/main/java/module-info.java",
                "module com.example { requires dev.mtt.runtime; requires dev.mtt.annotations; }");
        build(0);
        assertThat(run("-p", "-m", "com.example/com.example.OrdersJob")).endsWith("555-xxxx]");

        write("src/main/resources/job.conf", job.replace("replace_field = \"phone\"", "replace_field = \"phnoe\""));
        assertThat(build(1)).contains(readme("text", "UnknownColumn").strip());
    }
}
