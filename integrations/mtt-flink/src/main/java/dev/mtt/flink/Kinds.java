package dev.mtt.flink;

import dev.mtt.runtime.RowKind;
import java.util.List;

/** The numbers of row kinds, which are also Flink's. */
final class Kinds {
    private static final List<RowKind> BY_CODE =
            List.of(RowKind.INSERT, RowKind.UPDATE_BEFORE, RowKind.UPDATE_AFTER, RowKind.DELETE);

    private Kinds() {}

    static byte code(RowKind kind) {
        return switch (kind) {
            case INSERT -> 0;
            case UPDATE_BEFORE -> 1;
            case UPDATE_AFTER -> 2;
            case DELETE -> 3;
        };
    }

    static RowKind of(int code) {
        return BY_CODE.get(code);
    }
}
