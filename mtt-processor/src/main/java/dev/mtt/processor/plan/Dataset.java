package dev.mtt.processor.plan;

import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.routing.Unions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The flows that leave a source or a block.
 *
 * @param lanes one for each choice of inputs at the unions so far, in the order in which their rows come out
 * @param isComplete whether, despite any errors so far, these are all the tables under their right names
 */
record Dataset(List<List<Flow>> lanes, boolean isComplete) {
    static final Dataset UNKNOWN = new Dataset(List.of(), false);

    static Dataset union(List<Dataset> parts) {
        return new Dataset(
                parts.stream().flatMap(part -> part.lanes.stream()).toList(),
                !parts.isEmpty() && parts.stream().allMatch(Dataset::isComplete));
    }

    Stream<Flow> flows() {
        return lanes.stream().flatMap(List::stream);
    }

    /** This dataset, or an unknown one after reporting that a name stands for unlike tables or that ways are too many. */
    Dataset checked(String owner, Position position, Problems problems) {
        Map<String, Flow> firstByPath = new HashMap<>();
        Map<Route, Integer> ways = new HashMap<>();
        for (Flow flow : flows().toList()) {
            if (ways.merge(flow.route(), 1, Integer::sum) > Limits.WAYS_THROUGH_THE_JOB) {
                problems.error(
                        "TooManyWays",
                        position,
                        "Rows of " + flow.route().source().path() + " can reach " + owner + " in more than "
                                + Limits.WAYS_THROUGH_THE_JOB
                                + " ways, through unions and error tables. Split the job.");
                return UNKNOWN;
            }
            Flow first = flow.health() == Flow.Health.SOUND
                    ? firstByPath.putIfAbsent(flow.schema().path(), flow)
                    : null;
            if (first != null) {
                difference(first, flow)
                        .ifPresent(difference -> problems.error(
                                "UnequalSchemas",
                                position,
                                owner + " puts " + origin(first) + " and " + origin(flow) + " under the one name "
                                        + flow.schema().path() + ", but " + difference
                                        + ". Give them the same columns first, or different names."));
            }
        }
        return this;
    }

    private static String origin(Flow flow) {
        return (flow.isErrorRows() ? "the bad rows of " : "")
                + flow.route().source().path();
    }

    private static Optional<String> difference(Flow first, Flow second) {
        List<Column> a = first.schema().columns();
        List<Column> b = second.schema().columns();
        for (int i = 0; i < Math.max(a.size(), b.size()); i++) {
            if (i >= a.size()
                    || i >= b.size()
                    || !a.get(i).name().equals(b.get(i).name())
                    || !a.get(i).type().equals(b.get(i).type())) {
                return Optional.of("column " + (i + 1) + " is " + describe(a, i) + " in the first and " + describe(b, i)
                        + " in the second");
            }
        }
        return Optional.empty();
    }

    private static String describe(List<Column> columns, int index) {
        return index < columns.size()
                ? Wording.quoted(columns.get(index).name()) + " "
                        + columns.get(index).type()
                : "missing";
    }

    List<TableSchema> tables() {
        return Unions.byPath(flows().map(Flow::schema).toList());
    }
}
