package dev.mtt.seatunnel;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** A row's kind and options across the two APIs, with no branch on the kind and no allocation. */
@SuppressWarnings("EnumOrdinal") // Each table is made from the enum that indexes it.
final class RowParts {
    private static final RowKind[] MTT_KINDS = Stream.of(org.apache.seatunnel.api.table.type.RowKind.values())
            .map(kind -> RowKind.valueOf(kind.name()))
            .toArray(RowKind[]::new);
    private static final org.apache.seatunnel.api.table.type.RowKind[] SEATUNNEL_KINDS = Stream.of(RowKind.values())
            .map(kind -> org.apache.seatunnel.api.table.type.RowKind.valueOf(kind.name()))
            .toArray(org.apache.seatunnel.api.table.type.RowKind[]::new);

    /** {@code getOptions()} makes and stores a map for each row that has none, which doubles the time of a simple job. */
    private static final VarHandle OPTIONS = optionsField();

    private RowParts() {}

    static RowKind kind(SeaTunnelRow row) {
        return MTT_KINDS[row.getRowKind().ordinal()];
    }

    static org.apache.seatunnel.api.table.type.RowKind kind(Row row) {
        return SEATUNNEL_KINDS[row.kind().ordinal()];
    }

    static Map<String, Object> options(SeaTunnelRow row) {
        return (Map<?, ?>) OPTIONS.get(row) == null ? Map.of() : row.getOptions();
    }

    private static VarHandle optionsField() {
        try {
            return MethodHandles.privateLookupIn(SeaTunnelRow.class, MethodHandles.lookup())
                    .findVarHandle(SeaTunnelRow.class, "options", Map.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Mtt needs the SeaTunnelRow of SeaTunnel 2.3.10", e);
        }
    }
}
