/** Files, positions in them, and the problems found there. */
@NullMarked
package dev.mtt.processor.diagnostic;

import org.jspecify.annotations.NullMarked;
