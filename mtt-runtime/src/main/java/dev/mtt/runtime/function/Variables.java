package dev.mtt.runtime.function;

import dev.mtt.runtime.support.AtStart;

/** Text that is put together from variables when a dispatcher is constructed. */
public final class Variables {
    private Variables() {}

    @AtStart
    public static String join(String... parts) {
        return String.join("", parts);
    }
}
