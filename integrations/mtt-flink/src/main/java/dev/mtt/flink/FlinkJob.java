package dev.mtt.flink;

import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.JobSettings;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.SchemaDriftException;
import dev.mtt.runtime.TableSchema;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.util.OutputTag;

/**
 * A compiled job, ready for Flink's streams. Immutable.
 *
 * <pre>{@code
 * FlinkJob job = FlinkJob.of(OrdersJobDispatcher::new);
 * DataStream<Row> changes = env.fromSource(source, noWatermarks(), "changes", job.inputType());
 * job.apply(changes).rows().sinkTo(sink);
 * }</pre>
 */
public final class FlinkJob {
    private final DispatcherFactory factory;
    private final Dispatcher dispatcher;
    private final Map<String, TableSchema> bound;
    private final Map<String, TableSchema> inputs = new LinkedHashMap<>();
    private final Map<String, TableSchema> outputs = new LinkedHashMap<>();

    private FlinkJob(DispatcherFactory factory, Dispatcher dispatcher, Map<String, TableSchema> bound) {
        this.factory = factory;
        this.dispatcher = dispatcher;
        this.bound = bound;
        dispatcher.inputSchemas().forEach(table -> inputs.put(table.path(), table));
        if (!bound.isEmpty()) {
            inputs.putAll(bound);
            inputs.values().forEach(this::addOutputs);
        }
        dispatcher.outputSchemas().forEach(table -> outputs.putIfAbsent(table.path(), table));
    }

    private void addOutputs(TableSchema input) {
        for (TableSchema output : dispatcher.bind(input).outputSchemas()) {
            TableSchema other = outputs.putIfAbsent(output.path(), output);
            if (other != null && !Layout.of(other).equals(Layout.of(output))) {
                throw new SchemaDriftException("Table " + input.path() + " comes out in " + output.path()
                        + " with the columns " + output.columnNames() + ", but other tables come out there with "
                        + other.columnNames() + ". Give them all the same columns.");
            }
        }
    }

    public static FlinkJob of(DispatcherFactory factory) {
        return new FlinkJob(factory, factory.create(JobSettings.defaults()), Map.of());
    }

    /**
     * This job, for rows that come in these layouts: tables that have changed since the build, or new shards.
     *
     * @throws SchemaDriftException at once, if the job cannot serve one of them
     */
    public FlinkJob bind(Collection<TableSchema> actual) {
        Map<String, TableSchema> all = new LinkedHashMap<>(bound);
        actual.forEach(table -> all.put(table.path(), table));
        return new FlinkJob(factory, dispatcher, all);
    }

    /** The type to give the stream of input rows. */
    public TypeInformation<Row> inputType() {
        return RowType.of(inputs.values());
    }

    /** Spreads input rows over subtasks, so that the changes of each row stay in order. */
    public KeyedStream<Row, String> keyByPrimaryKey(DataStream<Row> rows) {
        return Streams.typed(rows).keyBy(new PrimaryKeys(inputs.values()), Types.STRING);
    }

    /** Adds the job to a stream. It runs at the stream's parallelism, unless the stream has just been partitioned. */
    public JobOutput apply(DataStream<Row> input) {
        DataStream<Row> rows = Streams.isUneven(input) ? keyByPrimaryKey(input) : input;
        Set<String> errorTables = dispatcher.errorTables();
        Map<Boolean, List<TableSchema>> areErrors = outputs.values().stream()
                .collect(Collectors.partitioningBy(table -> errorTables.contains(table.path())));
        List<TableSchema> good = Objects.requireNonNull(areErrors.get(false));
        List<TableSchema> bad = Objects.requireNonNull(areErrors.get(true));
        OutputTag<Row> errors = new OutputTag<>("mtt-errors", RowType.of(bad));
        JobFunction function = new JobFunction(factory, List.copyOf(bound.values()), errors);
        return new JobOutput(
                Streams.following(
                        rows,
                        Streams.typed(rows)
                                .transform(
                                        dispatcher.getClass().getSimpleName(),
                                        RowType.of(good),
                                        new JobFunction.Operator(function))),
                errors,
                good,
                bad);
    }

    Optional<TableSchema> input(String path) {
        return Optional.ofNullable(inputs.get(path));
    }
}
