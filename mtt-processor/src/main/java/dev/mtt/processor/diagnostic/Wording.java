package dev.mtt.processor.diagnostic;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Pieces that many messages share. */
public final class Wording {
    private static final int LISTED_NAMES = 20;
    private static final int LONGEST_COMPARED_NAME = 256;

    private Wording() {}

    public static String quoted(Object text) {
        return "\"" + text + "\"";
    }

    /** The names joined by commas, cut short if they are many. */
    public static String listed(Collection<String> names) {
        String shown = names.stream().limit(LISTED_NAMES).collect(Collectors.joining(", "));
        return names.size() > LISTED_NAMES ? shown + " and " + (names.size() - LISTED_NAMES) + " more" : shown;
    }

    /** A sentence with a leading blank that offers the nearest name, or nothing if none is close. */
    public static String didYouMean(String wrong, Collection<String> names) {
        if (wrong.length() > LONGEST_COMPARED_NAME) {
            return "";
        }
        String wanted = wrong.toLowerCase(Locale.ROOT);
        int best = Math.max(1, wanted.length() / 3) + 1;
        String nearest = null;
        for (String name : names) {
            if (Math.abs(name.length() - wanted.length()) < best) {
                int distance = distance(wanted, name.toLowerCase(Locale.ROOT));
                if (distance < best) {
                    best = distance;
                    nearest = name;
                }
            }
        }
        return nearest == null ? "" : " Did you mean " + quoted(nearest) + "?";
    }

    /** The edits from one word to another, where swapping two neighbours is one edit. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
