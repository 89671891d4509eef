package dev.mtt.cli;

import java.util.Locale;

/** Pieces of the command's messages. */
final class Words {
    private Words() {}

    /** The compiler's advice names its own options and its annotation. */
    static String forCommandLine(String message) {
        return message.replace("-Amtt.var.", "--var ")
                .replace("set newColumns to PASS or DROP on its @TransformJob", "use --new-columns pass or drop");
    }

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
