package dev.mtt.benchmarks.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.runtime.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.Column;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The Mtt plugin beside the chain of SeaTunnel's own transforms that it replaces. */
class PluginChainTest {
    static Stream<Workload> pipelines() {
        return Pipelines.all();
    }

    private static List<String> describe(List<CatalogTable> tables) {
        return tables.stream()
                .map(table ->
                        table.getTableId() + " key " + table.getTableSchema().getPrimaryKey() + " "
                                + table.getTableSchema().getColumns().stream()
                                        .map(PluginChainTest::describe)
                                        .toList())
                .toList();
    }

    private static String describe(Column column) {
        return column.getName() + " " + column.getDataType() + (column.isNullable() ? "" : " not null");
    }

    @ParameterizedTest
    @MethodSource("pipelines")
    void givesTheSameSchemasAndRows(Workload pipeline) {
        SeaTunnelJob chain = new SeaTunnelJob(pipeline.job());
        SeaTunnelJob plugin = SeaTunnelJob.withPlugin(pipeline.job());
        List<Row> ours = new ArrayList<>();
        List<Row> theirs = new ArrayList<>();

        plugin.applyAll(pipeline.rows(), ours::add);
        chain.applyAll(pipeline.rows(), theirs::add);

        assertThat(describe(plugin.outputTables())).isEqualTo(describe(chain.outputTables()));
        assertThat(plugin.outputTables().stream().map(CatalogTable::getSeaTunnelRowType))
                .containsExactlyElementsOf(chain.outputTables().stream()
                        .map(CatalogTable::getSeaTunnelRowType)
                        .toList());
        assertThat(ours).isNotEmpty().isEqualTo(theirs);
    }
}
