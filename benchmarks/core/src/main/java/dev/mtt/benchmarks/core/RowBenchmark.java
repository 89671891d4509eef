package dev.mtt.benchmarks.core;

import dev.mtt.runtime.Row;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** The time for one input row. With several threads, they share one job. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the fields, or calls what does.
public class RowBenchmark {
    /** The workload, loaded once for all threads. */
    @State(Scope.Benchmark)
    public static class Job {
        @Param("pipeline/cdc-pipeline")
        public String workload;

        @Param({"MTT", "SEATUNNEL"})
        public Engine engine;

        private Engine.Loaded loaded;
        private int rowCount;

        @Setup
        public void load() {
            Workload chosen = Workloads.named(workload);
            List<Row> rows = chosen.rows();
            loaded = engine.load(chosen, rows);
            rowCount = rows.size();
        }
    }

    private IntConsumer feed;
    private int rowCount;
    private int next;

    @Setup
    public void connect(Job job, Blackhole results) {
        feed = job.loaded.feeding(results::consume);
        rowCount = job.rowCount;
    }

    @Benchmark
    public void row() {
        feed.accept(next);
        next = next + 1 == rowCount ? 0 : next + 1;
    }
}
