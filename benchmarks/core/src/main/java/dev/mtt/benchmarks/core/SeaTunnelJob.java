package dev.mtt.benchmarks.core;

import dev.mtt.processor.JobRequest;
import dev.mtt.processor.shell.JobLoader;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.api.table.factory.FactoryUtil;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.transform.SeaTunnelFlatMapTransform;
import org.apache.seatunnel.api.transform.SeaTunnelMapTransform;
import org.apache.seatunnel.api.transform.SeaTunnelTransform;
import org.apache.seatunnel.shade.com.typesafe.config.Config;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigFactory;
import org.jspecify.annotations.Nullable;

/**
 * A job of one source and a straight chain, run on SeaTunnel's own transforms. They are called back to back, without
 * the lists that its engine makes for each row, so this is SeaTunnel at its fastest. Its exceptions pass through.
 */
public final class SeaTunnelJob implements Transform {
    private final List<CatalogTable> inputTables;
    private final List<CatalogTable> outputTables;
    private final List<SeaTunnelTransform<SeaTunnelRow>> stages = new ArrayList<>();

    public SeaTunnelJob(String text) {
        this(ConfigFactory.parseString(text).resolve(), SeaTunnelLoader.INSTANCE);
    }

    /** The same job, compiled, with the Mtt plugin in place of its transforms. */
    public static SeaTunnelJob withPlugin(String text) {
        Config plugin = ConfigFactory.parseString("transform { Mtt { job = \"job.Job\" } }");
        return new SeaTunnelJob(
                plugin.withFallback(ConfigFactory.parseString(text)).resolve(),
                JobLoader.load(JobRequest.ofText(text)).dispatcherClass().getClassLoader());
    }

    private SeaTunnelJob(Config job, ClassLoader plugins) {
        Config source = job.getConfigList("source").get(0);
        List<? extends Config> declared =
                source.hasPath("tables_configs") ? source.getConfigList("tables_configs") : List.of(source);
        inputTables = declared.stream().map(CatalogTableUtil::buildWithConfig).toList();
        List<CatalogTable> tables = inputTables;
        for (Config block : job.getConfigList("transform")) {
            tables = addStage(block, tables, plugins);
        }
        outputTables = tables;
    }

    @SuppressWarnings("unchecked") // Every transform works on SeaTunnelRow.
    private List<CatalogTable> addStage(Config block, List<CatalogTable> tables, ClassLoader plugins) {
        Thread thread = Thread.currentThread();
        ClassLoader outer = thread.getContextClassLoader();
        // The Sql transform looks for its functions there.
        thread.setContextClassLoader(plugins);
        try {
            SeaTunnelTransform<SeaTunnelRow> stage =
                    (SeaTunnelTransform<SeaTunnelRow>) FactoryUtil.createAndPrepareMultiTableTransform(
                            tables, ReadonlyConfig.fromConfig(block), plugins, block.getString("plugin_name"));
            List<CatalogTable> produced = stage.getProducedCatalogTables();
            stage.open();
            stages.add(stage);
            return produced;
        } finally {
            thread.setContextClassLoader(outer);
        }
    }

    public List<CatalogTable> inputTables() {
        return inputTables;
    }

    public List<CatalogTable> outputTables() {
        return outputTables;
    }

    /** Converts the row and its results, for comparing them with MTT's. To time SeaTunnel, use {@link #run}. */
    @Override
    public void apply(Row row, Consumer<Row> out) {
        run(toSeaTunnel(row), result -> out.accept(toMtt(result)));
    }

    /** SeaTunnel may change the row. */
    public void run(SeaTunnelRow row, Consumer<SeaTunnelRow> out) {
        runFrom(0, row, out);
    }

    private void runFrom(int stage, @Nullable SeaTunnelRow row, Consumer<SeaTunnelRow> out) {
        while (row != null
                && stage < stages.size()
                && stages.get(stage) instanceof SeaTunnelMapTransform<SeaTunnelRow> map) {
            row = map.map(row);
            stage++;
        }
        if (row == null) {
            return;
        }
        if (stage == stages.size()) {
            out.accept(row);
            return;
        }
        List<SeaTunnelRow> rows = ((SeaTunnelFlatMapTransform<SeaTunnelRow>) stages.get(stage)).flatMap(row);
        for (int i = 0; rows != null && i < rows.size(); i++) {
            runFrom(stage + 1, rows.get(i), out);
        }
    }

    public static SeaTunnelRow toSeaTunnel(Row row) {
        @Nullable Object[] values = row.toArray();
        Arrays.setAll(values, i -> values[i] instanceof Row nested ? toSeaTunnel(nested) : values[i]);
        SeaTunnelRow converted = new SeaTunnelRow(values);
        converted.setTableId(row.table());
        converted.setRowKind(
                org.apache.seatunnel.api.table.type.RowKind.valueOf(row.kind().name()));
        converted.getOptions().putAll(row.metadata());
        return converted;
    }

    public static Row toMtt(SeaTunnelRow row) {
        @Nullable Object[] values = new Object[row.getArity()];
        Arrays.setAll(values, i -> row.getField(i) instanceof SeaTunnelRow nested ? toMtt(nested) : row.getField(i));
        return Row.of(
                Objects.requireNonNullElse(row.getTableId(), ""),
                RowKind.valueOf(row.getRowKind().name()),
                values);
    }
}
