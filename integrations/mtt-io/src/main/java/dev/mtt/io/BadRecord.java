package dev.mtt.io;

import org.jspecify.annotations.Nullable;

/** One record cannot be read, though the next may be. It has no stack trace, since a job may skip many. */
final class BadRecord extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final @Nullable String column;

    BadRecord(String message) {
        this(message, null);
    }

    BadRecord(String message, @Nullable String column) {
        super(message, null, false, false);
        this.column = column;
    }

    /** A fault that starts with the value: {@code complaint} is like "is not a date." */
    static BadRecord value(String text, String complaint) {
        return new BadRecord(Texts.quoted(text) + " " + complaint);
    }

    BadRecord in(String column) {
        return new BadRecord("Column " + Texts.quoted(column) + ": " + getMessage(), column);
    }

    @Nullable String column() {
        return column;
    }
}
