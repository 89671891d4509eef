package dev.mtt.runtime.function;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression with the results of {@link Pattern}, which it does without where the expression is a literal
 * or a sequence of runs of characters. Making one costs more than compiling a pattern. It is thread-safe.
 */
public final class Regex {
    private static final int USUAL_PARTS = 8;

    private final Pattern pattern;
    private final @Nullable String literal;
    private final @Nullable Runs runs;

    private Regex(String regex, int flags) {
        this.pattern = Pattern.compile(regex, flags);
        this.literal = RegexShapes.literal(regex, flags);
        this.runs = literal == null ? RegexShapes.runs(pattern, flags) : null;
    }

    /** Compiles a regex, or throws {@link java.util.regex.PatternSyntaxException}. */
    public static Regex of(String regex) {
        return of(regex, 0);
    }

    /** Compiles a regex with flags of {@link Pattern}. */
    public static Regex of(String regex, int flags) {
        return new Regex(regex, flags);
    }

    public Pattern pattern() {
        return pattern;
    }

    /** The one text that the regex matches, if it is plain text. */
    public @Nullable String literal() {
        return literal;
    }

    @Nullable
    Runs runs() {
        return runs;
    }

    /** Whether some part of the text matches. */
    public boolean find(String text) {
        if (literal != null) {
            return indexOf(text, literal, 0) >= 0;
        }
        int end = runs == null ? Runs.UNSURE : runs.find(text, 0, runs.newMarks());
        return end == Runs.UNSURE ? guarded(() -> pattern.matcher(text).find()) : end >= 0;
    }

    /** Whether the whole text matches. */
    public boolean matches(String text) {
        if (literal != null) {
            return literal.equals(text);
        }
        int end = runs == null ? Runs.UNSURE : runs.matchWhole(text);
        return end == Runs.UNSURE ? guarded(() -> pattern.matcher(text).matches()) : end >= 0;
    }

    /** What groups 1 and up hold at the first match, or null if there is no match. */
    public @Nullable String @Nullable [] groups(String text) {
        if (runs != null) {
            int[] marks = runs.newMarks();
            int end = runs.find(text, 0, marks);
            if (end != Runs.UNSURE) {
                return end == Runs.NO_MATCH ? null : runs.groups(text, marks);
            }
        }
        Matcher match = pattern.matcher(text);
        if (!guarded(match::find)) {
            return null;
        }
        @Nullable String[] groups = new String[match.groupCount()];
        for (int i = 0; i < groups.length; i++) {
            groups[i] = match.group(i + 1);
        }
        return groups;
    }

    /** As {@link Pattern#split(CharSequence, int)}. */
    public String[] split(String text, int limit) {
        String[] parts = literal != null
                ? splitAtLiteral(text, literal, limit)
                : runs != null ? splitAtRuns(text, runs, limit) : null;
        return parts != null ? parts : guarded(() -> pattern.split(text, limit));
    }

    private static String[] splitAtLiteral(String text, String separator, int limit) {
        String[] parts = newParts(limit);
        int count = 0;
        int from = 0;
        while (count != limit - 1) {
            int start = indexOf(text, separator, from);
            if (start < 0) {
                break;
            }
            parts = with(parts, count++, text.substring(from, start));
            from = start + separator.length();
        }
        return finished(parts, count, text.substring(from), limit);
    }

    private static String @Nullable [] splitAtRuns(String text, Runs separator, int limit) {
        String[] parts = newParts(limit);
        int[] marks = separator.newMarks();
        int count = 0;
        int from = 0;
        while (count != limit - 1) {
            int end = separator.find(text, from, marks);
            if (end == Runs.UNSURE) {
                return null;
            }
            if (end == Runs.NO_MATCH) {
                break;
            }
            parts = with(parts, count++, text.substring(from, marks[0]));
            from = end;
        }
        return finished(parts, count, text.substring(from), limit);
    }

    private static String[] newParts(int limit) {
        return new String[limit > 0 && limit < USUAL_PARTS ? limit : USUAL_PARTS];
    }

    private static String[] with(String[] parts, int index, String part) {
        String[] roomy = index < parts.length ? parts : Arrays.copyOf(parts, 2 * index);
        roomy[index] = part;
        return roomy;
    }

    private static String[] finished(String[] parts, int separators, String rest, int limit) {
        String[] all = with(parts, separators, rest);
        int count = separators + 1;
        while (limit == 0 && separators > 0 && count > 0 && all[count - 1].isEmpty()) {
            count--;
        }
        if (count == all.length) {
            return all;
        }
        String[] exact = new String[count];
        System.arraycopy(all, 0, exact, 0, count);
        return exact;
    }

    static int indexOf(String text, String literal, int from) {
        return literal.length() == 1 ? text.indexOf(literal.charAt(0), from) : text.indexOf(literal, from);
    }

    /** {@link Pattern} recurses for each repeat of a group, and one long value must not take the job down. */
    static <T> T guarded(Supplier<T> matching) {
        try {
            return matching.get();
        } catch (StackOverflowError e) {
            throw new BadValueException("the text is too long for a regular expression that repeats a group;"
                    + " a class such as [ab]* has no such limit");
        }
    }
}
