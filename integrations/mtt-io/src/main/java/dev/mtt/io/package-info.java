/** Runs a compiled job over files, change events or a database. Start at {@link dev.mtt.io.Sync}. */
@NullMarked
package dev.mtt.io;

import org.jspecify.annotations.NullMarked;
