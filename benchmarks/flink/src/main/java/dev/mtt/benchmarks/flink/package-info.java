/** MTT beside Kryo, Flink CDC and Flink SQL. */
@NullMarked
package dev.mtt.benchmarks.flink;

import org.jspecify.annotations.NullMarked;
