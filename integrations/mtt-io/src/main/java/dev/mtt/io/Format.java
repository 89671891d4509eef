package dev.mtt.io;

/** The ways to write rows in a file. */
public enum Format {
    CSV(".csv"),
    /** One JSON object on each line. */
    JSONL(".jsonl"),
    /** One change event on each line, without schemas. */
    DEBEZIUM(".jsonl");

    private final String extension;

    Format(String extension) {
        this.extension = extension;
    }

    String extension() {
        return extension;
    }
}
