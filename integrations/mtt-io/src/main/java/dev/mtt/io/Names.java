package dev.mtt.io;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a name as it is written or, where that is not ambiguous, in another letter case or with spaces around it. */
final class Names {
    static final int ABSENT = -1;

    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> loose = new HashMap<>();

    Names(List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            exact.put(names.get(i), i);
            loose.merge(Texts.loosely(names.get(i)), i, (first, second) -> ABSENT);
        }
    }

    int indexOf(String name) {
        Integer index = exact.get(name);
        return index != null ? index : loose.getOrDefault(Texts.loosely(name), ABSENT);
    }
}
