package dev.mtt.processor.ddl;

import dev.mtt.processor.diagnostic.Position;

/** Gives up a statement that is not understood, or that the database would refuse. */
final class Unclear extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Position position;
    private final String reason;

    /** The reason completes a sentence after a colon: "it has no column x". */
    Unclear(Position position, String reason) {
        super(reason, null, false, false);
        this.position = position;
        this.reason = reason;
    }

    Position position() {
        return position;
    }

    String reason() {
        return reason;
    }
}
