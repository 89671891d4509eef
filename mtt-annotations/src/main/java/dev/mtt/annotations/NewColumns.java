package dev.mtt.annotations;

/** What happens to a column that a table has gained since the build, and that the job would let through. */
public enum NewColumns {
    /** Binding the table fails, so that nothing reaches the output unreviewed. */
    FAIL,
    /** The column is appended to the output, under the name that the job's rename rules give it. */
    PASS,
    /** The column is left out. */
    DROP
}
