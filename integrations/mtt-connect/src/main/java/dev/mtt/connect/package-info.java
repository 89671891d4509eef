/** A compiled job as a Kafka Connect transformation. */
@NullMarked
package dev.mtt.connect;

import org.jspecify.annotations.NullMarked;
