package dev.mtt.runtime.function;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The characters that one atom of a regex matches, such as {@code [a-f]}. It asks {@link Pattern}, and remembers. */
final class CharClass {
    private static final int ASCII = 128;
    private static final byte YES = 1;
    private static final byte NO = 2;
    /** What an atom needs, to match beyond the basic plane: a dot, a negation, a property, an escape or a range. */
    private static final Pattern WIDE = Pattern.compile("^\\.|\\^|\\\\[DSWHVNpPxu]|-[^\\p{ASCII}]");

    private final Pattern atom;
    private final boolean wide;
    private final int only;
    private final boolean[] ascii = new boolean[ASCII];
    /** Answers by high and low byte. A race only loses an answer, which is then asked for again. */
    private final byte[] @Nullable [] pages = new byte[256][];

    CharClass(String atom, int flags) {
        this.atom = Pattern.compile(atom, flags);
        this.wide = WIDE.matcher(atom).find();
        String literal = RegexShapes.literal(atom, flags);
        this.only = literal == null ? -1 : literal.charAt(0);
        for (char c = 0; c < ASCII; c++) {
            ascii[c] = ask(c);
        }
    }

    /** The character, if the atom is a literal one, or else -1. */
    int only() {
        return only;
    }

    /** Never true for a surrogate. */
    boolean has(char c) {
        return c < ASCII ? ascii[c] : !Character.isSurrogate(c) && lookUp(c);
    }

    /** Whether {@link #has} may be wrong, as the character is half of one that the atom could match. */
    boolean isUnsure(char c) {
        return wide && Character.isSurrogate(c);
    }

    private boolean lookUp(char c) {
        byte[] page = pages[c >> 8];
        if (page == null) {
            page = new byte[256];
            pages[c >> 8] = page;
        }
        byte answer = page[c & 0xFF];
        if (answer == 0) {
            answer = ask(c) ? YES : NO;
            page[c & 0xFF] = answer;
        }
        return answer == YES;
    }

    private boolean ask(char c) {
        return atom.matcher(String.valueOf(c)).matches();
    }
}
