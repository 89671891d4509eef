/** The transform plugins, each of which lowers one rule on one table. */
@NullMarked
package dev.mtt.processor.transform;

import org.jspecify.annotations.NullMarked;
