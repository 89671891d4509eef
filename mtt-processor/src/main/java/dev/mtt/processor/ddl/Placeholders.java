package dev.mtt.processor.ddl;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names with a part that cannot be known: a Flyway placeholder without a value, or text made at run time. */
public final class Placeholders {
    /** Stands for text that a script puts together as it runs. */
    static final String COMPUTED = "${?}";

    /** Stands for the name of a database that neither the scripts nor the source name alone. */
    static final String OWN_DATABASE = "${?database}";

    /** Stands for the name of a foreign key or a check that a script looks up. */
    static final String FOREIGN_KEY = "${?foreign}";

    static final String UNIQUE_KEY = "${?unique}";

    private static final Pattern ANY = Pattern.compile("\\$\\{([^}]*)}");

    private Placeholders() {}

    static boolean in(Object name) {
        return name.toString().contains(Token.PLACEHOLDER);
    }

    /** What stands before the first unknown part, which is all if there is none. */
    public static String knownStart(String name) {
        return in(name) ? name.substring(0, name.indexOf(Token.PLACEHOLDER)) : name;
    }

    /** Whether a name could be what the written one stands for. */
    public static boolean mayBe(String written, @Nullable String name) {
        String actual = Objects.requireNonNullElse(name, "");
        int first = written.indexOf(Token.PLACEHOLDER);
        return first < 0
                ? written.equals(actual)
                : actual.startsWith(written.substring(0, first))
                        && actual.endsWith(written.substring(written.lastIndexOf('}') + 1));
    }

    /** Why a text with a placeholder cannot be known. */
    static String unknown(String text) {
        Matcher placeholder = ANY.matcher(text);
        if (!placeholder.find() || placeholder.group(1).startsWith("?")) {
            return "part of this statement is put together as the script runs";
        }
        return "the placeholder " + placeholder.group() + " has no value; pass -Amtt.var." + placeholder.group(1)
                + "=VALUE to the compiler";
    }
}
