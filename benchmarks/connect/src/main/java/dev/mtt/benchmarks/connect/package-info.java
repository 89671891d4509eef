/** MTT beside Kafka Connect's stock transformations. */
@NullMarked
package dev.mtt.benchmarks.connect;

import org.jspecify.annotations.NullMarked;
