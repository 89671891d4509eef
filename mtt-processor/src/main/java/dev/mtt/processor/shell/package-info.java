/** The only code that touches the compiler's own API. */
@NullMarked
package dev.mtt.processor.shell;

import org.jspecify.annotations.NullMarked;
