package dev.mtt.example;

import dev.mtt.annotations.TransformJob;

/** One Copy block over five tables: two by its regex, two by their own entries, and one unchanged. */
@TransformJob("five-tables.conf")
public final class FiveTables {
    private FiveTables() {}
}
