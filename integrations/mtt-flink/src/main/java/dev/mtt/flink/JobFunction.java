package dev.mtt.flink;

import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.JobSettings;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.Transform;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.operators.ProcessOperator;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Applies the job to each row. It holds no row back, so it has no state to checkpoint. */
@SuppressWarnings("NullAway.Init") // Flink calls open before the first row.
final class JobFunction extends ProcessFunction<Row, Row> {
    private static final long serialVersionUID = 1L;

    /** Table names come from the data. Any past this number share one group of metrics. */
    private static final int COUNTED_TABLES = 20_000;

    private static final String OTHER_TABLES = "(others)";

    private final DispatcherFactory factory;
    private final TableSchema[] bound;
    private final OutputTag<Row> errors;

    private transient boolean areErrorsRead;
    private transient Dispatcher dispatcher;
    private transient Set<String> errorTables;
    private transient Map<String, Lane> lanes;

    JobFunction(DispatcherFactory factory, List<TableSchema> bound, OutputTag<Row> errors) {
        this.factory = factory;
        this.bound = bound.toArray(TableSchema[]::new);
        this.errors = errors;
    }

    @Override
    public void open(OpenContext context) {
        dispatcher = factory.create(JobSettings.defaults());
        lanes = new HashMap<>();
        for (TableSchema table : bound) {
            lanes.put(table.path(), new Lane(table.path(), dispatcher.bind(table)));
        }
        errorTables = Set.copyOf(dispatcher.errorTables());
    }

    @Override
    public void processElement(Row row, Context context, Collector<Row> out) {
        Lane lane = lanes.get(row.table());
        if (lane == null) {
            lane = lanes.computeIfAbsent(
                    lanes.size() < COUNTED_TABLES ? row.table() : OTHER_TABLES, path -> new Lane(path, dispatcher));
        }
        lane.apply(row, context, out);
    }

    /** Flink discards a side output that nothing reads, and only an operator can see whether something does. */
    static final class Operator extends ProcessOperator<Row, Row> {
        private static final long serialVersionUID = 1L;

        Operator(JobFunction function) {
            super(function);
        }

        @Override
        public void open() throws Exception {
            super.open();
            JobFunction function = (JobFunction) getUserFunction();
            function.areErrorsRead =
                    getOperatorConfig().getTypeSerializerSideOut(function.errors, getUserCodeClassloader()) != null;
        }
    }

    /** One input table's transform and counts. */
    private final class Lane {
        private final Transform transform;
        private final Counter rowsIn;
        private final Counter rowsOut;
        private final Counter rowsSkipped;
        private final Counter rowsRouted;

        Lane(String path, Transform transform) {
            this.transform = transform;
            MetricGroup metrics =
                    getRuntimeContext().getMetricGroup().addGroup("mtt").addGroup("table", path);
            rowsIn = metrics.counter("rowsIn");
            rowsOut = metrics.counter("rowsOut");
            rowsSkipped = metrics.counter("rowsSkipped");
            rowsRouted = metrics.counter("rowsRouted");
        }

        void apply(Row row, Context context, Collector<Row> out) {
            rowsIn.inc();
            long skipped = dispatcher.skippedRows();
            transform.apply(row, result -> {
                if (!errorTables.isEmpty() && errorTables.contains(result.table())) {
                    route(result, context);
                } else {
                    rowsOut.inc();
                    out.collect(result);
                }
            });
            rowsSkipped.inc(dispatcher.skippedRows() - skipped);
        }

        private void route(Row error, Context context) {
            if (!areErrorsRead) {
                throw new IllegalStateException("The job routes a bad row to " + error.table()
                        + ", where Flink would discard it. Give JobOutput.errors() a sink, or use SKIP.");
            }
            rowsRouted.inc();
            context.output(errors, error);
        }
    }
}
