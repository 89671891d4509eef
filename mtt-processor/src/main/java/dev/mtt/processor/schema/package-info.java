/** Finds the tables of a job's sources: in their schema blocks, in DDL, or in snapshots. */
@NullMarked
package dev.mtt.processor.schema;

import org.jspecify.annotations.NullMarked;
