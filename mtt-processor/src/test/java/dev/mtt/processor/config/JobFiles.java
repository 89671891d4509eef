package dev.mtt.processor.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mtt.processor.diagnostic.JobException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Reads job files from strings. */
public final class JobFiles {
    private JobFiles() {}

    public static JobConfig read(String text) {
        return read(text.getBytes(StandardCharsets.UTF_8), Map.of());
    }

    static JobConfig read(byte[] bytes, Map<String, String> variables) {
        try {
            return JobFileReader.read("job.conf", new ByteArrayInputStream(bytes), variables);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The message with which the file is refused. */
    static String refusal(String text) {
        return refusal(text.getBytes(StandardCharsets.UTF_8));
    }

    static String refusal(byte[] bytes) {
        JobException refusal = catchThrowableOfType(JobException.class, () -> read(bytes, Map.of()));
        assertThat(refusal).as("a refusal").isNotNull();
        return refusal.problem().toString();
    }

    /** The option {@code x} of a transform, in a file that begins with {@code preamble}. */
    static Option option(String preamble, String value, Map<String, String> variables) {
        String text = preamble + "\ntransform { T { x = " + value + "\n} }";
        return read(text.getBytes(StandardCharsets.UTF_8), variables)
                .transforms()
                .get(0)
                .options()
                .require("x");
    }

    /** The value stands at line 2, column 21. */
    public static Option option(String value) {
        return option("", value, Map.of());
    }
}
