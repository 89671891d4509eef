package dev.mtt.cli;

import java.util.Locale;

/** Pieces of the command's messages. */
final class Words {
    private Words() {}

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
