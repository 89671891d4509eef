/** What follows from a plan: where values come from, and what should worry the job's author. */
@NullMarked
package dev.mtt.processor.analysis;

import org.jspecify.annotations.NullMarked;
