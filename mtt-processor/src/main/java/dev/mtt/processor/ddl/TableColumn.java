package dev.mtt.processor.ddl;

import dev.mtt.runtime.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column while scripts change it. Keys hold it by identity, so they follow a change of its name. */
final class TableColumn {
    Column column;

    /** The domain, enum or other type of the user's that it has, if any. */
    @Nullable
    UserType userType;

    /** False if the table has it only because a parent does. */
    boolean local = true;

    /** The columns that PostgreSQL generates it from, with any of which it is dropped. */
    List<TableColumn> inputs = List.of();

    /** The names in the expression that generates it, until its table is complete and they are looked up. */
    List<String> inputNames = List.of();

    TableColumn(Column column, @Nullable UserType userType) {
        this.column = column;
        this.userType = userType;
    }

    String name() {
        return column.name();
    }

    TableColumn copy() {
        return new TableColumn(column, userType);
    }

    void setNullable(boolean nullable) {
        column = column.withNullable(nullable);
    }

    void takeTypeOf(TableColumn other) {
        Column typed = other.column;
        column = column.withType(typed.type())
                .withLength(typed.length())
                .withScale(typed.scale())
                .withSourceType(typed.sourceType());
        userType = other.userType;
    }
}
