package dev.mtt.runtime.function;

import java.util.regex.Pattern;

/** The pattern of RLIKE and REGEXP, which must match all of the value. */
public final class WholeRegex {
    private final Pattern pattern;

    private WholeRegex(Pattern pattern) {
        this.pattern = pattern;
    }

    public static WholeRegex of(String regex) {
        return new WholeRegex(Pattern.compile(regex));
    }

    public static boolean matches(String text, WholeRegex regex) {
        return regex.pattern.matcher(text).matches();
    }
}
