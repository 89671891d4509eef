package dev.mtt.processor.plan;

import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.runtime.routing.PathRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes a dataset through one transform block. */
final class BlockPass {
    private final BlockRules block;
    private final int stageNumber;
    private final Problems problems;
    private final Map<String, Flow> inputByNewPath = new HashMap<>();
    private final IdleRules idleRules;
    private final boolean renamesTables;
    private boolean isComplete;

    private BlockPass(BlockRules block, int stageNumber, boolean isComplete, Problems problems) {
        this.block = block;
        this.idleRules = new IdleRules(block, problems);
        this.stageNumber = stageNumber;
        this.isComplete = isComplete;
        this.problems = problems;
        this.renamesTables =
                block.stage().pathRules().values().stream().anyMatch(rule -> rule instanceof PathRule.Rename);
    }

    static Dataset run(BlockRules block, int stageNumber, Dataset input, Problems problems) {
        BlockPass pass = new BlockPass(block, stageNumber, input.isComplete(), problems);
        if (input.isComplete()) {
            pass.checkEntries(input);
        }
        List<List<Flow>> lanes = input.lanes().stream().map(pass::lane).toList();
        if (input.isComplete()) {
            pass.idleRules.warn(input);
        }
        Dataset output = new Dataset(lanes, pass.isComplete);
        return pass.changesPaths() ? output.checked(pass.plugin(), block.block().position(), problems) : output;
    }

    private String plugin() {
        return block.stage().plugin();
    }

    private boolean changesPaths() {
        return !block.stage().pathRules().isEmpty()
                || block.rules().stream().anyMatch(rule -> rule.policy() == BadRowPolicy.ROUTE_TO_TABLE);
    }

    private void checkEntries(Dataset input) {
        Set<String> paths =
                input.flows().map(flow -> flow.schema().path()).collect(Collectors.toCollection(LinkedHashSet::new));
        int hints = 0;
        for (BlockRules.Parsed rule : block.rules()) {
            Located<String> path = rule.tablePath();
            if (path != null && !paths.contains(path.value())) {
                // Comparing thousands of wrong names with thousands of tables would take minutes.
                String hint = hints++ < 20 ? Wording.didYouMean(path.value(), paths) : "";
                problems.error(
                        "UnknownTable",
                        path.position(),
                        "No table " + Wording.quoted(path.value()) + " arrives at " + plugin() + "." + hint
                                + " Its tables are: " + Wording.listed(paths) + ".");
            }
        }
    }

    /** Tables keep their order, except that merged tables and error tables come last. */
    private List<Flow> lane(List<Flow> inputs) {
        List<Flow> outputs = new ArrayList<>();
        List<Flow> late = new ArrayList<>();
        for (Flow input : inputs) {
            List<Integer> numbers = input.route().match(input.hop(), stageNumber, block.stage());
            Optional<Flow> flow = Optional.of(input);
            for (int number : numbers) {
                flow = flow.flatMap(current -> apply(block.rules().get(number), current, late));
            }
            boolean merged = numbers.stream()
                    .anyMatch(number -> block.stage().pathRules().get(number) instanceof PathRule.Merge);
            flow.ifPresent(output -> {
                checkRename(input, output);
                (merged ? late : outputs).add(output);
            });
        }
        outputs.addAll(late);
        return outputs;
    }

    private void checkRename(Flow input, Flow output) {
        if (!renamesTables) {
            return;
        }
        if (output.schema().tablePath().table().isEmpty()) {
            problems.error(
                    "EmptyName",
                    block.block().position(),
                    plugin() + " leaves nothing of the name of table "
                            + input.schema().path() + ".");
            isComplete = false;
            return;
        }
        Flow other = inputByNewPath.putIfAbsent(output.schema().path(), input);
        if (other != null && !other.schema().path().equals(input.schema().path())) {
            problems.error(
                    "DuplicateTable",
                    block.block().position(),
                    plugin() + " gives both " + other.schema().path() + " and "
                            + input.schema().path() + " the name "
                            + output.schema().path() + ". To join tables, use TableMerge.");
        }
    }

    private Optional<Flow> apply(BlockRules.Parsed parsed, Flow input, List<Flow> errorFlows) {
        Rule rule = parsed.rule();
        if (rule == null || (input.health() == Flow.Health.COLUMNS_UNKNOWN && !(rule instanceof Rule.OnPath))) {
            isComplete &= parsed.policy() != BadRowPolicy.ROUTE_TO_TABLE;
            return Optional.of(broken(input));
        }
        TableBuilder table = new TableBuilder(input, plugin(), parsed.position(), parsed.policy(), problems);
        Optional<Flow> errorRows =
                table.routingAttempt().map(attempt -> ErrorRows.flow(input, attempt, plugin(), parsed));
        errorRows.ifPresent(errorFlows::add);
        Route route = input.route();
        if (parsed.policy() != BadRowPolicy.FAIL && route.rejection().isEmpty()) {
            boolean seesInput = input.values().equals(Flow.of(route.source()).values());
            route.setRejection(new Route.Rejection(errorRows.orElse(null), seesInput));
        }
        try {
            rule.lower(table);
            Optional<Flow> output = table.build();
            idleRules.saw(parsed, input.schema(), table.renamedBy());
            output.ifPresentOrElse(
                    flow -> route.columnNames().addAll(flow.schema().columnNames()),
                    () -> route.deadEnds().add(input.trail()));
            return output;
        } catch (JobException e) {
            if (table.isSound() || e.problem().code().equals("UnknownColumn")) {
                problems.add(e.problem());
            }
            return Optional.of(broken(input));
        }
    }

    private Flow broken(Flow input) {
        isComplete &= block.reach() != TransformType.Reach.PATHS;
        return block.reach() == TransformType.Reach.VALUES ? input : input.with(Flow.Health.COLUMNS_UNKNOWN);
    }
}
