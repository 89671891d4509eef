package dev.mtt.processor.ddl;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL domain, enum or other named type. It is compared by identity, since its name can change. */
final class UserType {
    /** A column of this type, under any name. */
    final TableColumn base;

    /** Why a domain's base type is not known, if it is not. */
    final @Nullable Unclear doubt;

    /** The fields of a composite type, from which tables can be made; null if there are none or they are not known. */
    @Nullable
    List<TableColumn> fields;

    UserType(TableColumn base, @Nullable Unclear doubt) {
        this.base = base;
        this.doubt = doubt;
    }

    static UserType text() {
        return new UserType(new TableColumn(Column.of("", DataType.Simple.STRING), null), null);
    }

    boolean restsOn(Set<UserType> types) {
        for (UserType type = this; type != null; type = type.base.userType) {
            if (types.contains(type)) {
                return true;
            }
        }
        return false;
    }
}
