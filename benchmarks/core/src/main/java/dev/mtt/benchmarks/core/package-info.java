/** MTT beside SeaTunnel's own transforms. */
@NullMarked
package dev.mtt.benchmarks.core;

import org.jspecify.annotations.NullMarked;
