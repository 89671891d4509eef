package dev.mtt.seatunnel;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Carries the rows of one upstream table through the job. Arrays of values change hands without a copy. */
final class Route {
    private final String path;
    private final Transform transform;
    private final @Nullable ValueAdapter inbound;
    private final Map<String, ValueAdapter> outbound = new HashMap<>();

    Route(BoundTable table, Map<String, CatalogTable> published) {
        this.path = table.path();
        this.transform = table.transform();
        this.inbound = ValueAdapter.toMtt(table.input()).orElse(null);
        table.outputs()
                .forEach((output, own) -> ValueAdapter.toSeaTunnel(own, Objects.requireNonNull(published.get(output)))
                        .ifPresent(adapter -> outbound.put(output, adapter)));
    }

    @Nullable
    SeaTunnelRow map(SeaTunnelRow row) {
        OneRow result = new OneRow();
        transform.apply(read(row), result);
        return result.row;
    }

    List<SeaTunnelRow> flatMap(SeaTunnelRow row) {
        List<SeaTunnelRow> results = new ArrayList<>();
        // The rows of a union can share values and options, which SeaTunnel's own transforms change in place.
        transform.apply(
                read(row),
                result -> results.add(
                        results.isEmpty()
                                ? write(result, result.array(), result.metadata())
                                : write(result, result.toArray(), copy(result.metadata()))));
        return results;
    }

    private static Map<String, Object> copy(Map<String, Object> options) {
        return options.isEmpty() ? options : new HashMap<>(options);
    }

    private Row read(SeaTunnelRow row) {
        @Nullable Object[] values = inbound == null ? row.getFields() : inbound.adapt(row.getFields());
        return Row.of(path, RowParts.kind(row), values).withMetadata(RowParts.options(row));
    }

    private SeaTunnelRow write(Row row, @Nullable Object[] values, Map<String, Object> options) {
        ValueAdapter adapter = outbound.isEmpty() ? null : outbound.get(row.table());
        SeaTunnelRow result = new SeaTunnelRow(adapter == null ? values : adapter.adapt(values));
        result.setTableId(row.table());
        result.setRowKind(RowParts.kind(row));
        if (!options.isEmpty()) {
            result.setOptions(options);
        }
        return result;
    }

    private final class OneRow implements Consumer<Row> {
        private @Nullable SeaTunnelRow row;

        @Override
        public void accept(Row result) {
            if (row != null) {
                throw new IllegalStateException("A job that promised one row gave several for " + result.table());
            }
            row = write(result, result.array(), result.metadata());
        }
    }
}
