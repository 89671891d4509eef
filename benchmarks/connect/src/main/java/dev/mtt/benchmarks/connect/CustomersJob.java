package dev.mtt.benchmarks.connect;

import dev.mtt.annotations.TransformJob;

/** Drops one column, renames two and masks two. */
@TransformJob("customers.conf")
public final class CustomersJob {
    private CustomersJob() {}
}
