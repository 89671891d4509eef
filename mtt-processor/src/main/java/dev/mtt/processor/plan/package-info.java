/** From a job's blocks and tables to the steps of each table. */
@NullMarked
package dev.mtt.processor.plan;

import org.jspecify.annotations.NullMarked;
