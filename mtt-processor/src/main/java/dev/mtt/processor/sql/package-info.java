/**
 * SQL. A query is parsed once, into terms; each term then lowers to a typed expression for every table that the rule
 * meets.
 */
@NullMarked
package dev.mtt.processor.sql;

import org.jspecify.annotations.NullMarked;
