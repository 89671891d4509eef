package dev.mtt.cli;

/** The job cannot be used as it is. */
final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Stop(String message) {
        super(message);
    }
}
