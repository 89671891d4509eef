package dev.mtt.processor.diagnostic;

/**
 * One error or warning.
 *
 * @param code names the kind of problem, such as {@code UnknownColumn}
 */
public record Problem(boolean isError, String code, Position position, String message) {
    @Override
    public String toString() {
        return position + ": [" + code + "] " + message;
    }
}
