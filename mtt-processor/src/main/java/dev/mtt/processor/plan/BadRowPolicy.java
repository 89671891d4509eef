package dev.mtt.processor.plan;

/** The values of {@code row_error_handle_way}. */
public enum BadRowPolicy {
    FAIL,
    SKIP,
    ROUTE_TO_TABLE
}
