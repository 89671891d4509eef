package dev.mtt.runtime;

import java.time.Clock;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What a dispatcher takes from its surroundings when it is constructed. Immutable. */
public final class JobSettings {
    private final Map<String, String> variables;
    private final Clock clock;
    private final Consumer<TransformException> skippedRowListener;

    private JobSettings(Map<String, String> variables, Clock clock, Consumer<TransformException> skippedRowListener) {
        this.variables = variables;
        this.clock = clock;
        this.skippedRowListener = skippedRowListener;
    }

    /** Variables from the environment, and the system's clock and time zone. */
    public static JobSettings defaults() {
        return new JobSettings(Map.of(), Clock.system(ZoneId.systemDefault()), skipped -> {});
    }

    /** Values for the job's variables and secrets. One that is not in the map is read from the environment. */
    public JobSettings withVariables(Map<String, String> variables) {
        return new JobSettings(Map.copyOf(variables), clock, skippedRowListener);
    }

    /** The clock that {@code NOW()} reads. Its zone is the job's time zone. */
    public JobSettings withClock(Clock clock) {
        return new JobSettings(variables, clock, skippedRowListener);
    }

    /** Is told of each row dropped under {@code row_error_handle_way = SKIP}, on the thread that applied it. */
    public JobSettings onSkippedRow(Consumer<TransformException> listener) {
        return new JobSettings(variables, clock, listener);
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.getOrDefault(name, System.getenv(name)));
    }

    public Clock clock() {
        return clock;
    }

    public Consumer<TransformException> skippedRowListener() {
        return skippedRowListener;
    }
}
