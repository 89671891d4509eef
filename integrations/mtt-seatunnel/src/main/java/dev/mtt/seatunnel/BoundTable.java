package dev.mtt.seatunnel;

import dev.mtt.runtime.BoundTransform;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.TableSchema;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One upstream table, bound.
 *
 * @param outputs the tables that its rows come out in, by path, as they look before any merge with other tables'
 */
record BoundTable(
        CatalogTable input, BoundTransform transform, Map<String, CatalogTable> outputs, SubmittedLayout submitted) {
    private static final Logger LOG = LoggerFactory.getLogger(BoundTable.class);

    static BoundTable of(Dispatcher dispatcher, CatalogTable input) {
        TableSchema actual = Tables.toMtt(input);
        BoundTransform transform = dispatcher.bind(actual);
        Map<String, CatalogTable> outputs = new LinkedHashMap<>();
        for (TableSchema output : transform.outputSchemas()) {
            Map<String, String> copied = transform.copiedColumns(output.path());
            outputs.put(output.path(), Tables.toSeaTunnel(output, input, copied, dispatcher.emitsSeveralRows()));
            if (!dispatcher.errorTables().contains(output.path())) {
                warnOfLosses(actual, output);
            }
        }
        return new BoundTable(input, transform, outputs, SubmittedLayout.of(actual.columnNames(), transform));
    }

    BoundTable after(AlteredTable altered, Dispatcher dispatcher) {
        BoundTable fresh = of(dispatcher, altered.table());
        return new BoundTable(fresh.input, fresh.transform, fresh.outputs, submitted.after(altered));
    }

    private static void warnOfLosses(TableSchema input, TableSchema output) {
        if (!input.primaryKey().isEmpty() && output.primaryKey().isEmpty()) {
            LOG.warn(
                    "The key {} of {} does not survive the job, so {} has none",
                    input.primaryKey(),
                    input.path(),
                    output.path());
        }
        if (output.columns().stream().anyMatch(column -> column.sinkType() != null)) {
            LOG.warn("DefineSinkType has no effect on {}: SeaTunnel 2.3.10's columns have no sink type", output.path());
        }
    }

    String path() {
        return Tables.path(input);
    }
}
