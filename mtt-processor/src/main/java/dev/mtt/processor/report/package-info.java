/** The plan report: what a job does to each table, as text and as a page. */
@NullMarked
package dev.mtt.processor.report;

import org.jspecify.annotations.NullMarked;
