package dev.mtt.processor.analysis;

import java.util.BitSet;
import java.util.List;

/**
 * What a value is computed from. Immutable, though its sets are not.
 *
 * @param inputs the input columns that can change it
 * @param exposed those of them that it may reveal, since no hash or encryption lies between
 * @param dependsOnTable whether the table's name goes into it
 */
public record Origin(BitSet inputs, BitSet exposed, boolean dependsOnTable) {
    static final Origin NONE = new Origin(new BitSet(), new BitSet(), false);

    static Origin input(int index) {
        BitSet one = new BitSet();
        one.set(index);
        return new Origin(one, one, false);
    }

    static Origin union(List<Origin> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        BitSet inputs = new BitSet();
        BitSet exposed = new BitSet();
        for (Origin part : parts) {
            inputs.or(part.inputs);
            exposed.or(part.exposed);
        }
        return new Origin(inputs, exposed, parts.stream().anyMatch(Origin::dependsOnTable));
    }

    Origin concealed() {
        return new Origin(inputs, new BitSet(), dependsOnTable);
    }

    Origin revealed() {
        return new Origin(inputs, inputs, dependsOnTable);
    }
}
