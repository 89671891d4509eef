/** From plans to Java source. */
@NullMarked
package dev.mtt.processor.write;

import org.jspecify.annotations.NullMarked;
