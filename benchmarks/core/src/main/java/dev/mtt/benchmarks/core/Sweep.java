package dev.mtt.benchmarks.core;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Times workloads on MTT and on SeaTunnel, and prints them as a Markdown table, the smallest ratio first.
 *
 * <p>The first argument is a regex that picks workloads by name; the rest are JMH's options. {@code -f 0 -w 50ms -r
 * 50ms} gives a quick look in one JVM, where the workloads spoil each other's JIT profiles. {@code -p engine=PLUGIN}
 * times MTT through SeaTunnel's plugin interface.
 */
public final class Sweep {
    private Sweep() {}

    /** For one input row. */
    record Cost(double nanos, double bytes) {
        static final Cost UNKNOWN = new Cost(Double.NaN, Double.NaN);
    }

    record Line(String workload, Cost mtt, Cost seaTunnel) {
        double ratio() {
            return seaTunnel.nanos() / mtt.nanos();
        }

        @Override
        public String toString() {
            return String.format(
                            Locale.ROOT,
                            "| %-34s | %12.1f | %9.1f | %6.2f | %15.0f | %9.0f |",
                            workload,
                            seaTunnel.nanos(),
                            mtt.nanos(),
                            ratio(),
                            seaTunnel.bytes(),
                            mtt.bytes())
                    .replace("NaN", "  -");
        }
    }

    public static void main(String[] args) throws CommandLineOptionException, RunnerException {
        Pattern wanted = Pattern.compile(args.length == 0 ? "" : args[0]);
        CommandLineOptions options =
                new CommandLineOptions(Stream.of(args).skip(1).toArray(String[]::new));
        List<Workload> workloads = Workloads.all()
                .filter(workload -> wanted.matcher(workload.name()).find())
                .toList();
        if (workloads.isEmpty()) {
            System.err.println("No workload matches " + wanted + ". They are "
                    + Workloads.all().toList());
            System.exit(2);
        }
        Engine ours = Engine.valueOf(
                options.getParameter("engine").orElse(List.of("MTT")).iterator().next());
        List<Line> lines = new ArrayList<>();
        for (Workload workload : workloads) {
            Cost seaTunnel = workload.runsOnSeaTunnel() ? measure(workload, Engine.SEATUNNEL, options) : Cost.UNKNOWN;
            lines.add(new Line(workload.name(), measure(workload, ours, options), seaTunnel));
            System.err.println(lines.size() + "/" + workloads.size() + " " + lines.get(lines.size() - 1));
        }
        System.out.print(report(lines));
    }

    private static Cost measure(Workload workload, Engine engine, CommandLineOptions options) throws RunnerException {
        RunResult result = new Runner(new OptionsBuilder()
                        .parent(options)
                        .include(Pattern.quote(RowBenchmark.class.getName()))
                        .param("workload", workload.name())
                        .param("engine", engine.name())
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(options.verbosity().orElse(VerboseMode.SILENT))
                        .build())
                .runSingle();
        // The median, since one disturbed iteration would move a mean.
        return new Cost(
                result.getPrimaryResult().getStatistics().getPercentile(50),
                Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                        .getScore());
    }

    static String report(List<Line> lines) {
        StringBuilder report = new StringBuilder("""
            | Workload, for each input row       | SeaTunnel ns |    MTT ns |  Ratio | SeaTunnel bytes | MTT bytes |
            | ---------------------------------- | -----------: | --------: | -----: | --------------: | --------: |
            """);
        lines.stream()
                .sorted(Comparator.comparingDouble(Line::ratio))
                .forEach(line -> report.append(line).append('\n'));
        lines.stream()
                .mapToDouble(Line::ratio)
                .filter(Double::isFinite)
                .map(Math::log)
                .average()
                .ifPresent(mean -> report.append(
                        String.format(Locale.ROOT, "%nGeometric mean of the ratios: %.2f%n", Math.exp(mean))));
        return report.toString();
    }
}
