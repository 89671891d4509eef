/** Times {@code mtt run} on a large CSV file, beside FastCSV alone. */
@NullMarked
package dev.mtt.benchmarks.io;

import org.jspecify.annotations.NullMarked;
