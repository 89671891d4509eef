package dev.mtt.runtime.routing;

import java.util.List;
import java.util.Locale;

/** Patterns on {@code table.column}, in which {@code *} stands for any text. Letter case is ignored. */
public record ColumnPatterns(List<String> patterns) {
    public ColumnPatterns {
        patterns = List.copyOf(patterns);
    }

    public boolean isEmpty() {
        return patterns.isEmpty();
    }

    public boolean matches(String table, String column) {
        return patterns.stream().anyMatch(pattern -> matches(pattern, table, column));
    }

    public static boolean matches(String pattern, String table, String column) {
        String name = (table + "." + column).toLowerCase(Locale.ROOT);
        String[] parts = pattern.toLowerCase(Locale.ROOT).split("\\*", -1);
        if (!name.startsWith(parts[0])) {
            return false;
        }
        int from = parts[0].length();
        for (int i = 1; i < parts.length - 1; i++) {
            int found = name.indexOf(parts[i], from);
            if (found < 0) {
                return false;
            }
            from = found + parts[i].length();
        }
        return parts.length == 1 ? from == name.length() : name.substring(from).endsWith(parts[parts.length - 1]);
    }
}
