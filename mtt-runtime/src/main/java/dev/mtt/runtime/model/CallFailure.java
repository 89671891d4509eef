package dev.mtt.runtime.model;

/** A call that gave no answer. It never has a cause, since the JDK's messages can hold a URL or a header. */
final class CallFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What could still help. */
    enum Kind {
        /** Trying again, with fewer requests at once. */
        RATE_LIMITED,
        /** Trying again. */
        UNAVAILABLE,
        /** Trying again, or sending other input: some servers answer so to a text that they cannot take. */
        SERVER_ERROR,
        /** Sending other input. */
        REJECTED,
        /** A new token. */
        UNAUTHORIZED,
        /** Nothing. */
        FINAL;

        static Kind ofStatus(int status) {
            return switch (status) {
                case 400, 413, 422 -> REJECTED;
                case 401 -> UNAUTHORIZED;
                case 408 -> UNAVAILABLE;
                case 429 -> RATE_LIMITED;
                case 500 -> SERVER_ERROR;
                default -> status > 501 ? UNAVAILABLE : FINAL;
            };
        }

        boolean isWorthRetrying() {
            return this == RATE_LIMITED || this == UNAVAILABLE || this == SERVER_ERROR;
        }

        boolean mayLieWithInput() {
            return this == REJECTED || this == SERVER_ERROR;
        }
    }

    private final Kind kind;

    /** The {@code complaint} follows the name of the server: "answered with status 404". */
    CallFailure(Kind kind, String complaint) {
        super(complaint, null, false, false);
        this.kind = kind;
    }

    static CallFailure badReply(String complaint) {
        return new CallFailure(Kind.REJECTED, complaint);
    }

    Kind kind() {
        return kind;
    }

    CallFailure adding(String remark) {
        return new CallFailure(kind, getMessage() + remark);
    }
}
