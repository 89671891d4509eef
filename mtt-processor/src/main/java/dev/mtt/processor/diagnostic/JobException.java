package dev.mtt.processor.diagnostic;

/** Gives up one piece of work over a mistake of the user's. {@link Problems#attempt} turns it into an error. */
public final class JobException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Problem problem;

    public JobException(String code, Position position, String message) {
        super(position + ": [" + code + "] " + message, null, false, false);
        this.problem = new Problem(true, code, position, message);
    }

    public Problem problem() {
        return problem;
    }
}
