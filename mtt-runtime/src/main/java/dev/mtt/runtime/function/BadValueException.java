package dev.mtt.runtime.function;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A function's way to fail a row with a message of its own. It has no stack trace, since a job that skips or routes
 * bad rows may throw it often.
 */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** One broken rule of a validator. */
    public record Violation(String column, String message) {}

    private final transient List<Violation> violations;

    public BadValueException(String message) {
        super(message, null, false, false);
        this.violations = List.of();
    }

    public BadValueException(List<Violation> violations) {
        super(
                violations.stream().map(v -> v.column() + ": " + v.message()).collect(Collectors.joining("; ")),
                null,
                false,
                false);
        this.violations = List.copyOf(violations);
    }

    public List<Violation> violations() {
        return violations;
    }
}
