package dev.mtt.io;

import dev.mtt.runtime.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the members of JSON objects into columns, by name. */
final class JsonFields {
    private final List<Column> columns;
    private final Names names;
    private final ValueParser[] parsers;

    JsonFields(List<Column> columns, ReadOptions options) {
        this.columns = List.copyOf(columns);
        this.names = new Names(columns.stream().map(Column::name).toList());
        this.parsers = columns.stream()
                .map(column -> ValueParser.of(column.type(), options.withDecimalComma(false)))
                .toArray(ValueParser[]::new);
    }

    /** The column of the member at {@code position}, which is most often the one at the same position. */
    int indexOf(JsonMember member, int position) {
        return position < parsers.length && columns.get(position).name().equals(member.name())
                ? position
                : names.indexOf(member.name());
    }

    @Nullable
    Object[] values(List<JsonMember> members, boolean missingAsNull) {
        return values(members, missingAsNull ? 0 : parsers.length);
    }

    /** The first {@code required} columns must be there. Any other is null if it is not. */
    @Nullable
    Object[] values(List<JsonMember> members, int required) {
        @Nullable Object[] values = new Object[parsers.length];
        boolean[] seen = new boolean[parsers.length];
        for (int i = 0; i < members.size(); i++) {
            JsonMember member = members.get(i);
            int index = indexOf(member, i);
            if (index == Names.ABSENT || seen[index]) {
                throw BadRecord.value(
                        member.name(), index == Names.ABSENT ? "is not a declared field." : "is given twice.");
            }
            seen[index] = true;
            try {
                values[index] = member.value(parsers[index]);
            } catch (BadRecord fault) {
                throw fault.in(columns.get(index).name());
            }
        }
        for (int i = 0; i < required; i++) {
            if (!seen[i]) {
                throw new BadRecord("The key is missing. Write null for it, or pass --missing-as-null.")
                        .in(columns.get(i).name());
            }
        }
        return values;
    }
}
