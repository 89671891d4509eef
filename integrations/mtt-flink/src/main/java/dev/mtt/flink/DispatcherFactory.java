package dev.mtt.flink;

import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.JobSettings;
import java.io.Serializable;

/** Makes a job's dispatcher, once in the client and once in each subtask. Usually {@code OrdersJobDispatcher::new}. */
@FunctionalInterface
public interface DispatcherFactory extends Serializable {
    Dispatcher create(JobSettings settings);
}
