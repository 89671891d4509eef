package dev.mtt.processor.plan;

import dev.mtt.processor.config.Block;
import dev.mtt.processor.config.JobConfig;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.runtime.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Takes each source table through the job's graph of blocks. */
public final class Planner {
    private record Declared(Block source, Position position, Flow flow) {}

    /** The blocks that rows of one source have passed. */
    private record Way(int source, Chain<Integer> stages) {}

    private final JobConfig config;
    private final Wiring wiring;
    private final Function<Block, List<Located<TableSchema>>> sourceTables;
    private final TransformType.Scope scope;
    private final Problems problems;
    private final Map<String, TransformType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<Integer, Dataset> datasets = new HashMap<>();
    private final Map<Integer, List<Way>> ways = new HashMap<>();
    private final List<Declared> declared = new ArrayList<>();
    private final List<BlockRules> blocks = new ArrayList<>();

    private Planner(
            JobConfig config,
            Wiring wiring,
            Function<Block, List<Located<TableSchema>>> sourceTables,
            TransformType.Scope scope) {
        this.config = config;
        this.wiring = wiring;
        this.sourceTables = sourceTables;
        this.scope = scope;
        this.problems = scope.problems();
        ServiceLoader.load(TransformType.class, Planner.class.getClassLoader())
                .forEach(type -> types.put(type.name(), type));
    }

    /** The plan, or nothing if there are errors. */
    public static Optional<JobPlan> plan(
            JobConfig config,
            String output,
            Function<Block, List<Located<TableSchema>>> sourceTables,
            TransformType.Scope scope) {
        if (config.sources().isEmpty()) {
            throw new JobException(
                    "NoSource",
                    config.file().at(0),
                    "The job has no source. Add a source { ... } section, which gives the tables.");
        }
        return new Planner(config, new Wiring(config, output, scope.problems()), sourceTables, scope).plan();
    }

    private Optional<JobPlan> plan() {
        List<Integer> order = wiring.order();
        Set<Integer> feeding = wiring.feeding();
        order.stream()
                .filter(node -> wiring.isSource(node) || feeding.contains(node))
                .forEach(this::visit);
        if (declared.isEmpty() && !problems.hasErrors()) {
            problems.error("NoTables", config.sources().get(0).position(), "The job's sources give no table.");
        }
        Block reader = config.sinks().isEmpty()
                ? wiring.block(order.get(order.size() - 1))
                : config.sinks().get(0);
        Dataset output = union(wiring.output(), reader);
        Optional<JobPlan> plan = problems.hasErrors()
                ? Optional.empty()
                : Optional.of(
                        new JobPlan(config, List.copyOf(blocks), waysToOutput(), tablePlans(output), output.tables()));
        // Branches that lead elsewhere get no code, but their mistakes are still mistakes.
        order.stream().filter(node -> !datasets.containsKey(node)).forEach(this::visit);
        return plan.filter(unused -> !problems.hasErrors());
    }

    private void visit(int node) {
        Block block = wiring.block(node);
        if (wiring.isSource(node)) {
            datasets.put(node, source(block));
            ways.put(node, List.of(new Way(node, Chain.empty())));
            return;
        }
        Dataset input = union(wiring.inputs(node), block);
        TransformType type = types.get(block.plugin());
        if (type == null) {
            String hint = Wording.didYouMean(block.plugin(), types.keySet());
            problems.error(
                    "UnknownTransform",
                    block.position(),
                    "There is no transform " + Wording.quoted(block.plugin()) + "."
                            + (hint.isEmpty()
                                    ? " The transforms are: " + String.join(", ", types.keySet()) + "."
                                    : hint));
            datasets.put(node, Dataset.UNKNOWN);
            return;
        }
        int stage = blocks.size();
        blocks.add(new BlockRules(block, type, scope));
        datasets.put(node, BlockPass.run(blocks.get(stage), stage, input, problems));
        ways.put(
                node,
                waysInto(wiring.inputs(node), block).stream()
                        .map(way -> new Way(way.source(), way.stages().then(stage)))
                        .toList());
    }

    private Dataset source(Block block) {
        Map<String, Flow> flows = new LinkedHashMap<>();
        int errors = problems.errorCount();
        for (Located<TableSchema> table : sourceTables.apply(block)) {
            Flow flow = Flow.of(table.value());
            if (declared.size() == Limits.TABLES) {
                throw new JobException(
                        "TooManyTables",
                        table.position(),
                        "The job has more than " + Limits.TABLES + " tables. Split it.");
            }
            if (flows.putIfAbsent(table.value().path(), flow) == null) {
                declared.add(new Declared(block, table.position(), flow));
            } else {
                problems.error(
                        "DuplicateTable",
                        table.position(),
                        block.plugin() + " declares the table " + table.value().path() + " twice.");
            }
        }
        return new Dataset(List.of(List.copyOf(flows.values())), problems.errorCount() == errors);
    }

    private Dataset union(List<Integer> nodes, Block reader) {
        Dataset union = Dataset.union(nodes.stream()
                .map(node -> datasets.getOrDefault(node, Dataset.UNKNOWN))
                .toList());
        return nodes.size() > 1 ? union.checked("The input of " + reader.plugin(), reader.position(), problems) : union;
    }

    private List<Way> waysInto(List<Integer> nodes, Block reader) {
        List<Way> all = nodes.stream()
                .flatMap(node -> ways.getOrDefault(node, List.of()).stream())
                .toList();
        if (all.size() > (long) Limits.WAYS_THROUGH_THE_JOB * config.sources().size()) {
            throw new JobException(
                    "TooManyWays",
                    reader.position(),
                    "Rows can reach " + reader.plugin() + " in more than " + Limits.WAYS_THROUGH_THE_JOB
                            + " ways, through unions. Split the job.");
        }
        return all;
    }

    private List<List<List<Integer>>> waysToOutput() {
        return waysInto(wiring.output(), wiring.block(wiring.output().get(0))).stream()
                .collect(Collectors.groupingBy(
                        Way::source,
                        TreeMap::new,
                        Collectors.mapping(way -> way.stages().toList(), Collectors.toList())))
                .values()
                .stream()
                .distinct()
                .toList();
    }

    private List<TablePlan> tablePlans(Dataset output) {
        Map<Route, List<List<Flow>>> lanes = new HashMap<>();
        for (List<Flow> lane : output.lanes()) {
            lane.stream()
                    .collect(Collectors.groupingBy(Flow::route))
                    .forEach((route, flows) -> lanes.computeIfAbsent(route, unused -> new ArrayList<>())
                            .add(flows));
        }
        Map<String, TablePlan> plans = new LinkedHashMap<>();
        for (Declared table : declared) {
            Route route = table.flow().route();
            plans.merge(
                    route.source().path(),
                    TablePlan.of(table.source(), table.position(), route, lanes.getOrDefault(route, List.of())),
                    this::eitherOf);
        }
        return List.copyOf(plans.values());
    }

    /** A row tells its table but not its source, so two sources may share a name only if that makes no difference. */
    private TablePlan eitherOf(TablePlan first, TablePlan second) {
        if (first.outputs().isEmpty()) {
            return second;
        }
        boolean same = first.schema().columnNames().equals(second.schema().columnNames())
                && first.steps().equals(second.steps())
                && first.paths().equals(second.paths());
        if (!same && !second.outputs().isEmpty()) {
            problems.error(
                    "DuplicateTable",
                    second.position(),
                    "The table " + second.schema().path() + " also comes from the source at line "
                            + first.source().position().line()
                            + ", and is treated differently there. A row does not say which source it is from, so give the tables different names.");
        }
        return first;
    }
}
