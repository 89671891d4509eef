package dev.mtt.runtime.function;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A regular expression, for RegexExtract and DataValidator. */
public final class TextPattern {
    private final Pattern pattern;

    private TextPattern(Pattern pattern) {
        this.pattern = pattern;
    }

    public static TextPattern of(String regex) {
        return new TextPattern(Pattern.compile(regex));
    }

    public boolean matches(String text) {
        return pattern.matcher(text).matches();
    }

    /** The groups of the first match, from group 1 on, or null if there is none. */
    public @Nullable String @Nullable [] groups(String text) {
        Matcher match = pattern.matcher(text);
        if (!match.find()) {
            return null;
        }
        @Nullable String[] groups = new String[match.groupCount()];
        Arrays.setAll(groups, i -> match.group(i + 1));
        return groups;
    }
}
