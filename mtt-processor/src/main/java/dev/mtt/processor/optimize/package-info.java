/** Takes work out of a table's plan without changing what any row gives, failures included. */
@NullMarked
package dev.mtt.processor.optimize;

import org.jspecify.annotations.NullMarked;
