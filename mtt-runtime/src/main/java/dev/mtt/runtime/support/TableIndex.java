package dev.mtt.runtime.support;

import dev.mtt.runtime.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a table's transform among thousands in constant time, and makes it only when it is first needed. */
final class TableIndex {
    /** One table. Threads may race to fill in its fields, since any of their values will do. */
    static final class Entry {
        final int number;
        private final int hash;
        private String path;
        private boolean adopted;

        @Nullable
        Transform transform;

        private Entry(int number, String path) {
            this.number = number;
            this.hash = path.hashCode();
            this.path = path;
        }
    }

    private final @Nullable Entry[] entries;
    private final int shift;

    TableIndex(List<String> paths) {
        entries = new Entry[Integer.highestOneBit(paths.size() + 1) * 8];
        shift = Integer.numberOfLeadingZeros(entries.length - 1);
        for (int number = 0; number < paths.size(); number++) {
            int slot = slotOf(paths.get(number).hashCode());
            while (entries[slot] != null) {
                slot = (slot + 1) & (entries.length - 1);
            }
            entries[slot] = new Entry(number, paths.get(number));
        }
    }

    /** Shards' names have neighbouring hash codes, which the multiplication spreads. */
    private int slotOf(int hash) {
        return (hash * 0x9E3779B9) >>> shift;
    }

    @SuppressWarnings("ReferenceEquality") // A source usually sends one String for all the rows of a table.
    @Nullable
    Entry find(String path) {
        int hash = path.hashCode();
        for (int slot = slotOf(hash); ; slot = (slot + 1) & (entries.length - 1)) {
            Entry entry = entries[slot];
            if (entry == null || entry.path == path) {
                return entry;
            }
            if (entry.hash == hash && entry.path.equals(path)) {
                if (!entry.adopted) {
                    entry.adopted = true;
                    entry.path = path;
                }
                return entry;
            }
        }
    }
}
