/** The {@code mtt} command. */
@NullMarked
package dev.mtt.cli;

import org.jspecify.annotations.NullMarked;
