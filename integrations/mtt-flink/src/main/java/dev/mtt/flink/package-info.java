/** A compiled job on Apache Flink 1.20 and 2.x. Start at {@link dev.mtt.flink.FlinkJob}. */
@NullMarked
package dev.mtt.flink;

import org.jspecify.annotations.NullMarked;
