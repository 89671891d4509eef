/** Reads a job file into an ordered tree with positions. */
@NullMarked
package dev.mtt.processor.config;

import org.jspecify.annotations.NullMarked;
