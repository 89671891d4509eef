package dev.mtt.runtime.function;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the matches of a regex that always matches the same number of characters, as masks do. Each character of the
 * replacement is then a constant, or lies at a known distance from the start of the match.
 */
final class Stencil {
    private static final int WIDEST = 64;
    /** Room is taken for as many matches as could fit, which would be wasteful for longer results. */
    private static final int MOST_ROOM = 1 << 12;

    private final CharClass[] classes;
    /** An offset into the match, or the complement of a constant. */
    private final int[] output;

    private Stencil(CharClass[] classes, int[] output) {
        this.classes = classes;
        this.output = output;
    }

    static @Nullable Stencil of(Runs regex, Template template) {
        List<Runs.Run> runs = regex.runs();
        if (regex.isAnchored()
                || runs.stream().anyMatch(run -> run.min() != run.max())
                || offset(runs, runs.size()) > WIDEST) {
            return null;
        }
        IntStream.Builder output = IntStream.builder();
        for (int i = 0; i < template.texts().size(); i++) {
            template.texts().get(i).chars().forEach(c -> output.add(~c));
            if (i < template.references().size()) {
                int group = template.references().get(i).number();
                IntStream.range(offset(runs, regex.startMark(group)), offset(runs, regex.endMark(group)))
                        .forEach(output);
            }
        }
        return new Stencil(
                runs.stream()
                        .flatMap(run -> Collections.nCopies(run.min(), run.chars()).stream())
                        .toArray(CharClass[]::new),
                output.build().toArray());
    }

    private static int offset(List<Runs.Run> runs, int mark) {
        return runs.stream().limit(mark).mapToInt(Runs.Run::min).sum();
    }

    /** The text with all matches replaced, or null if that is better left to a more general way. */
    @Nullable
    String replaceAll(String text) {
        int growth = output.length - classes.length;
        long room = growth <= 0 ? 0 : (long) growth * (text.length() / classes.length);
        if (room > MOST_ROOM) {
            return null;
        }
        int start = find(text, 0);
        if (start < 0) {
            return start == Runs.UNSURE ? null : text;
        }
        char[] result = new char[text.length() + (int) room];
        int length = 0;
        int from = 0;
        while (start >= 0) {
            while (from < start) {
                result[length++] = text.charAt(from++);
            }
            for (int source : output) {
                result[length++] = source < 0 ? (char) ~source : text.charAt(start + source);
            }
            from = start + classes.length;
            start = find(text, from);
        }
        while (from < text.length()) {
            result[length++] = text.charAt(from++);
        }
        return start == Runs.UNSURE ? null : new String(result, 0, length);
    }

    private int find(String text, int from) {
        for (int start = from; start <= text.length() - classes.length; start++) {
            int matched = 0;
            while (matched < classes.length && classes[matched].has(text.charAt(start + matched))) {
                matched++;
            }
            if (matched == classes.length) {
                return start;
            }
            if (classes[matched].isUnsure(text.charAt(start + matched))) {
                return Runs.UNSURE;
            }
        }
        return Runs.NO_MATCH;
    }
}
