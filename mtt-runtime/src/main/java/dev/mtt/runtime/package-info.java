/** The API of a compiled job: rows, schemas and the dispatcher. */
@NullMarked
package dev.mtt.runtime;

import org.jspecify.annotations.NullMarked;
