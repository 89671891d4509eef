package dev.mtt.seatunnel;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Carries the rows of one upstream table through the job. Arrays of values change hands without a copy. */
final class Route {
    private static final org.apache.seatunnel.api.table.type.RowKind[] SEATUNNEL_KINDS = Stream.of(RowKind.values())
            .map(kind -> org.apache.seatunnel.api.table.type.RowKind.valueOf(kind.name()))
            .toArray(org.apache.seatunnel.api.table.type.RowKind[]::new);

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
        return result.row == null ? null : write(result.row, result.row.array(), result.row.metadata());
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
        RowKind kind = switch (row.getRowKind()) {
            case INSERT -> RowKind.INSERT;
            case UPDATE_BEFORE -> RowKind.UPDATE_BEFORE;
            case UPDATE_AFTER -> RowKind.UPDATE_AFTER;
            case DELETE -> RowKind.DELETE;
        };
        return Row.of(path, kind, inbound == null ? row.getFields() : inbound.adapt(row.getFields()))
                .withMetadata(row.getOptions());
    }

    @SuppressWarnings("EnumOrdinal") // The table is made from the same enum.
    private SeaTunnelRow write(Row row, @Nullable Object[] values, Map<String, Object> options) {
        ValueAdapter adapter = outbound.isEmpty() ? null : outbound.get(row.table());
        SeaTunnelRow result = new SeaTunnelRow(adapter == null ? values : adapter.adapt(values));
        result.setTableId(row.table());
        result.setRowKind(SEATUNNEL_KINDS[row.kind().ordinal()]);
        if (!options.isEmpty()) {
            result.setOptions(options);
        }
        return result;
    }

    private static final class OneRow implements Consumer<Row> {
        private @Nullable Row row;

        @Override
        public void accept(Row result) {
            if (row != null) {
                throw new IllegalStateException("A job that promised one row gave several for " + result.table());
            }
            row = result;
        }
    }
}
