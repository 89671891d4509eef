package dev.mtt.processor.ir;

import org.jspecify.annotations.Nullable;

/**
 * Where a step comes from, for comments and for the message of a failing row.
 *
 * @param column the column that the step computes, if any
 * @param caughtAs the failure of the {@link Step.Attempt} that takes the step's errors, or null if they are thrown
 */
public record Site(String plugin, int line, @Nullable String column, Expr.@Nullable Local caughtAs) {}
