package dev.mtt.runtime.routing;

import java.util.List;

/**
 * One decision that the compiler took from a table's name. Another name for which a table's moves all come out the
 * same can use that table's code. A <em>hop</em> numbers the names that a table has on its way; 0 is the input.
 */
public sealed interface Move {
    /** The name at this hop got these rules of a stage. */
    record Match(int hop, int stage, List<Integer> rules) implements Move {}

    /** The name at this hop went through a rule. Unless that dropped the table, the result is the next hop. */
    record Follow(int hop, PathRule rule, boolean dropped) implements Move {}
}
