package dev.mtt.benchmarks.flink;

import dev.mtt.annotations.TransformJob;

/** A projection with a filter that half of the rows pass. */
@TransformJob("items.conf")
public final class ItemsJob {
    private ItemsJob() {}
}
