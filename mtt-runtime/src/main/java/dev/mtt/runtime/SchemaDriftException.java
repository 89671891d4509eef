package dev.mtt.runtime;

/** A table differs from what the job was compiled for, in a way that the job cannot follow. */
public final class SchemaDriftException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SchemaDriftException(String message) {
        super(message);
    }
}
