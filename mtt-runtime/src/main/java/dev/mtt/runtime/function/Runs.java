package dev.mtt.runtime.function;

import java.util.List;

/**
 * A regex that is only a sequence of greedy runs of characters and cannot match nothing, such as
 * {@code ^(\d{3})-[a-z]+}. It is matched without a {@code Matcher}.
 *
 * <p>A match is reported as <em>marks</em>: the position before each run, and then the end of the last.
 */
final class Runs {
    static final int NO_MATCH = -1;
    /** The text has a surrogate or a line end whose effect only {@code Pattern} can tell. */
    static final int UNSURE = -2;

    /** From {@code min} to {@code max} characters of a class. */
    record Run(CharClass chars, int min, int max) {}

    private final Run[] runs;
    private final int[] groupMarks;
    private final boolean atStart;
    private final boolean atEnd;
    private final int shortest;
    /** How many runs at the start may be empty. */
    private final int optional;
    /** The character of the run after those, if it is a literal that is worth searching for, or else -1. */
    private final int landmark;

    /** Group g lies between the marks numbered {@code groupMarks[2g]} and {@code groupMarks[2g + 1]}. */
    Runs(List<Run> runs, int[] groupMarks, boolean atStart, boolean atEnd) {
        this.runs = runs.toArray(Run[]::new);
        this.groupMarks = groupMarks;
        this.atStart = atStart;
        this.atEnd = atEnd;
        this.shortest = runs.stream().mapToInt(Run::min).sum();
        this.optional = (int) runs.stream().takeWhile(run -> run.min == 0).count();
        this.landmark = atStart ? -1 : runs.get(optional).chars.only();
    }

    List<Run> runs() {
        return List.of(runs);
    }

    boolean isAnchored() {
        return atStart || atEnd;
    }

    int[] newMarks() {
        return new int[runs.length + 1];
    }

    int startMark(int group) {
        return groupMarks[2 * group];
    }

    int endMark(int group) {
        return groupMarks[2 * group + 1];
    }

    /** What groups 1 and up hold in a match. */
    String[] groups(String text, int[] marks) {
        String[] groups = new String[groupMarks.length / 2 - 1];
        for (int i = 0; i < groups.length; i++) {
            groups[i] = text.substring(marks[startMark(i + 1)], marks[endMark(i + 1)]);
        }
        return groups;
    }

    /** The end of the first match from this position on, {@link #NO_MATCH} or {@link #UNSURE}. */
    int find(String text, int from, int[] marks) {
        int lastStart = Math.min(text.length() - shortest, atStart ? 0 : Integer.MAX_VALUE);
        Run first = runs[0];
        int nextLandmark = landmark < 0 ? Integer.MAX_VALUE : -1;
        for (int start = from; start <= lastStart; start++) {
            if (start > nextLandmark) {
                nextLandmark = text.indexOf(landmark, start);
                if (nextLandmark < 0) {
                    return NO_MATCH;
                }
                start = earliestStart(text, start, nextLandmark);
            }
            char c = text.charAt(start);
            if (first.min > 0 && !first.chars.has(c) && !first.chars.isUnsure(c)) {
                continue;
            }
            int end = match(text, 0, start, marks, false);
            if (end != NO_MATCH) {
                return end;
            }
            // A later start within an unbounded first run could only try the same ends again.
            while (first.max == Integer.MAX_VALUE && start < lastStart && first.chars.has(text.charAt(start))) {
                start++;
            }
        }
        return NO_MATCH;
    }

    /** Only what the optional runs can match may stand between the start of a match and its landmark. */
    private int earliestStart(String text, int from, int landmarkAt) {
        int start = landmarkAt;
        while (start > from && isOptional(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }

    private boolean isOptional(char c) {
        for (int i = 0; i < optional; i++) {
            if (runs[i].chars.has(c) || runs[i].chars.isUnsure(c)) {
                return true;
            }
        }
        return false;
    }

    /** The text's length if all of it matches, {@link #NO_MATCH} or {@link #UNSURE}. */
    int matchWhole(String text) {
        return match(text, 0, 0, newMarks(), true);
    }

    private int match(String text, int firstRun, int from, int[] marks, boolean whole) {
        int position = from;
        for (int i = firstRun; i < runs.length; i++) {
            Run run = runs[i];
            marks[i] = position;
            int least = position + run.min;
            int most = position + Math.min(run.max, text.length() - position);
            while (position < most && run.chars.has(text.charAt(position))) {
                position++;
            }
            if (position < most && run.chars.isUnsure(text.charAt(position))) {
                return UNSURE;
            }
            if (position < least) {
                return NO_MATCH;
            }
            for (; position > least; position--) {
                int end = match(text, i + 1, position, marks, whole);
                if (end != NO_MATCH) {
                    return end;
                }
            }
        }
        marks[runs.length] = position;
        if (position == text.length() || !(whole || atEnd)) {
            return position;
        }
        return !whole && endsLine(text.charAt(position)) ? UNSURE : NO_MATCH;
    }

    private static boolean endsLine(char c) {
        return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
    }
}
