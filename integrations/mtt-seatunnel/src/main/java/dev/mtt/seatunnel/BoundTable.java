package dev.mtt.seatunnel;

import dev.mtt.runtime.BoundTransform;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.TableSchema;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.seatunnel.api.table.catalog.CatalogTable;

/**
 * One upstream table, bound.
 *
 * @param outputs the tables that its rows come out in, by path, as they look before any merge with other tables'
 */
record BoundTable(CatalogTable input, BoundTransform transform, Map<String, CatalogTable> outputs) {
    static BoundTable of(Dispatcher dispatcher, CatalogTable input) {
        BoundTransform transform = dispatcher.bind(Tables.toMtt(input));
        Map<String, CatalogTable> outputs = new LinkedHashMap<>();
        for (TableSchema output : transform.outputSchemas()) {
            outputs.put(output.path(), Tables.toSeaTunnel(output, input, transform.copiedColumns(output.path())));
        }
        return new BoundTable(input, transform, outputs);
    }

    String path() {
        return Tables.path(input);
    }
}
