package dev.mtt.io;

/** What rows are read from, as messages name it: a file and its lines, or a table and its rows. */
record Origin(String name, String beforeNumber) {
    static final long NO_LINE = 0;

    static Origin file(String name) {
        return new Origin(name, ":");
    }

    static Origin table(String path) {
        return new Origin(path, ", row ");
    }

    /** The start of a message, such as {@code "orders.csv:12: "}. */
    String at(long line) {
        return line == NO_LINE ? name + ": " : name + beforeNumber + line + ": ";
    }
}
