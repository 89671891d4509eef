package dev.mtt.runtime.function;

import dev.mtt.runtime.support.NeverFails;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of a DataValidator that a row has broken so far. Immutable, so a valid row allocates nothing. */
public final class Violations {
    private static final Violations NONE = new Violations(null, null);

    private final @Nullable Violations earlier;
    private final BadValueException.@Nullable Violation last;

    private Violations(@Nullable Violations earlier, BadValueException.@Nullable Violation last) {
        this.earlier = earlier;
        this.last = last;
    }

    @NeverFails
    public static Violations none() {
        return NONE;
    }

    /** These and one more, unless there is no {@code complaint}. The rule's own message outranks the complaint. */
    @NeverFails
    public Violations plus(String column, @Nullable String complaint, @Nullable String customMessage) {
        return complaint == null
                ? this
                : new Violations(
                        this,
                        new BadValueException.Violation(column, customMessage == null ? complaint : customMessage));
    }

    /** True, or else fails the row with every violation. */
    public boolean requireNone() {
        if (last == null) {
            return true;
        }
        List<BadValueException.Violation> all = new ArrayList<>();
        for (Violations at = this; at != null && at.last != null; at = at.earlier) {
            all.add(at.last);
        }
        Collections.reverse(all);
        throw new BadValueException(all);
    }
}
