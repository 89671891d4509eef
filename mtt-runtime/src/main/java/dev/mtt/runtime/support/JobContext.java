package dev.mtt.runtime.support;

import dev.mtt.runtime.JobSettings;
import dev.mtt.runtime.TransformException;
import java.time.Clock;
import java.util.concurrent.atomic.LongAdder;

/** What the functions of one dispatcher share. A function gets it by declaring a parameter of this type. */
public final class JobContext {
    private final JobSettings settings;
    private final LongAdder skippedRows = new LongAdder();

    public JobContext(JobSettings settings) {
        this.settings = settings;
    }

    public Clock clock() {
        return settings.clock();
    }

    /** The value of a variable or secret. Since it returns a constant, the dispatcher's constructor calls it. */
    @AtStart
    public String variable(String name) {
        return settings.variable(name)
                .orElseThrow(() -> new IllegalStateException("The job needs a value for ${" + name
                        + "}. Set that environment variable, or give it with JobSettings.withVariables."));
    }

    void skipped(TransformException failure) {
        skippedRows.increment();
        settings.skippedRowListener().accept(failure);
    }

    long skippedRows() {
        return skippedRows.sum();
    }
}
