package dev.mtt.runtime.support;

import dev.mtt.annotations.NewColumns;
import dev.mtt.runtime.BoundTransform;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.SchemaDriftException;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.TransformException;
import dev.mtt.runtime.routing.Move;
import dev.mtt.runtime.routing.NameRule;
import dev.mtt.runtime.routing.PathRule;
import dev.mtt.runtime.routing.Unions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fits the compiled job to a table as it really is, or says why it cannot. */
final class Binder {
    private final JobModel job;
    private final JobContext context;
    private final Function<TableSetup, TableTransform> classes;
    private final TableSchema actual;
    private final Map<String, Integer> positions = new HashMap<>();

    Binder(JobModel job, JobContext context, Function<TableSetup, TableTransform> classes, TableSchema actual) {
        this.job = job;
        this.context = context;
        this.classes = classes;
        this.actual = actual;
        for (Column column : actual.columns()) {
            if (positions.put(column.name(), positions.size()) != null) {
                throw drift("has two columns named \"" + column.name() + "\"");
            }
        }
    }

    BoundTransform bind(JobModel.Table table) {
        return bind(table, table.paths());
    }

    BoundTransform bindNewTable() {
        UndeclaredTable fate = UndeclaredTable.of(job, actual.tablePath());
        if (fate.needsNoRule()) {
            if (fate.copies() > 0) {
                actual.columnNames().forEach(this::requireNotSensitive);
                if (job.outputs().stream()
                        .anyMatch(output -> output.path().equals(actual.path())
                                && !output.columnNames().equals(actual.columnNames()))) {
                    throw drift("is new, and the job gives its name to a table with other columns");
                }
            }
            return new Untouched(fate, actual, job);
        }
        List<JobModel.Table> alike = job.tables().stream()
                .filter(table -> !table.exits().isEmpty()
                        && table.schema().columns().stream().allMatch(c -> positions.containsKey(c.name())))
                .sorted(Comparator.comparingInt(
                        table -> -table.schema().columns().size()))
                .toList();
        SchemaDriftException closest = null;
        int widest = 0;
        for (JobModel.Table table : alike) {
            // A narrower table would take the columns that do not fit the closest one for new ones, and drop them.
            if (table.schema().columns().size() < widest) {
                break;
            }
            Optional<List<TablePath>> paths = replay(table.moves());
            if (paths.isPresent()) {
                widest = table.schema().columns().size();
                try {
                    requireSafeShard(table, paths.get());
                    return bind(table, paths.get());
                } catch (SchemaDriftException e) {
                    closest = closest == null ? e : closest;
                }
            }
        }
        throw closest != null
                ? closest
                : drift("is new, and " + fate.obstacle(job).orElseThrow()
                        + ", but no compiled table has the same rules and columns");
    }

    /** The names that the actual table would have on its way, if it gets the same rules at every turn. */
    private Optional<List<TablePath>> replay(List<Move> moves) {
        List<TablePath> paths = new ArrayList<>(List.of(actual.tablePath()));
        for (Move move : moves) {
            if (move instanceof Move.Match match
                    && !job.stages()
                            .get(match.stage())
                            .select(paths.get(match.hop()).toString())
                            .equals(match.rules())) {
                return Optional.empty();
            }
            if (move instanceof Move.Follow follow) {
                TablePath next = follow.rule().apply(paths.get(follow.hop()));
                if ((next == null) != follow.dropped()) {
                    return Optional.empty();
                }
                if (next != null) {
                    paths.add(next);
                }
            }
        }
        return Optional.of(paths);
    }

    /** What the build proved for the compiled table must hold under the new names too. */
    private void requireSafeShard(JobModel.Table table, List<TablePath> paths) {
        for (String column : table.schema().columnNames()) {
            if (!job.sensitive().matches(table.schema().path(), column)) {
                requireNotSensitive(column);
            }
        }
        boolean isMerged = table.moves().stream()
                .anyMatch(move -> move instanceof Move.Follow follow && follow.rule() instanceof PathRule.Merge);
        for (JobModel.Exit exit : table.exits()) {
            String path = paths.get(exit.hop()).toString();
            if (!exit.isErrorRows()
                    && !(isMerged && path.equals(exit.schema().path()))
                    && job.outputs().stream().anyMatch(output -> output.path().equals(path))) {
                throw drift("would come out as " + path + ", which is already the name of another table");
            }
            for (String column : exit.schema().columnNames()) {
                if (job.released().matches(exit.schema().path(), column)
                        && !job.released().matches(path, column)) {
                    throw drift("would give out column \"" + column + "\", which is released for "
                            + exit.schema().path() + " but not for " + path);
                }
            }
        }
    }

    private void requireNotSensitive(String column) {
        if (job.sensitive().matches(actual.path(), column)) {
            throw drift("has the sensitive column \"" + column + "\", which the build has not seen masked");
        }
    }

    private BoundTransform bind(JobModel.Table table, List<TablePath> paths) {
        List<AdaptedTransform.Source> sources = sources(table);
        Set<String> known = Set.copyOf(table.schema().columnNames());
        List<Column> added = actual.columns().stream()
                .filter(column -> !known.contains(column.name()))
                .toList();
        Map<String, List<Integer>> appended = new HashMap<>();
        Map<String, List<String>> layouts = new HashMap<>();
        List<TableSchema> outputs = new ArrayList<>();
        for (JobModel.Exit exit : table.exits()) {
            List<Column> passed = passed(table, exit, added);
            TableSchema output = BoundSchema.of(table, exit, actual, passed).withPath(paths.get(exit.hop()));
            if (!layouts.computeIfAbsent(output.path(), path -> output.columnNames())
                    .equals(output.columnNames())) {
                throw drift("has new columns that reach " + output.path()
                        + " along one branch and not alike along another");
            }
            if (!passed.isEmpty()) {
                appended.put(
                        output.path(),
                        added.stream()
                                .map(column -> positions.get(column.name()))
                                .toList());
            }
            outputs.add(output);
        }
        TableTransform compiled = classes.apply(new TableSetup(job, context, table, paths, Unions.byPath(outputs)));
        boolean sameLayout = actual.columnNames().equals(table.schema().columnNames())
                && sources.stream().allMatch(source -> source.widening() == null);
        return sameLayout ? compiled : new AdaptedTransform(compiled, job, actual, sources, appended);
    }

    private List<AdaptedTransform.Source> sources(JobModel.Table table) {
        Set<Integer> computedWith = Set.copyOf(table.computedWith());
        Set<Integer> emitted =
                table.exits().stream().flatMap(exit -> exit.origins().stream()).collect(Collectors.toSet());
        List<AdaptedTransform.Source> sources = new ArrayList<>();
        for (Column column : table.schema().columns()) {
            int index = sources.size();
            Integer position = positions.get(column.name());
            if (!computedWith.contains(index) && !emitted.contains(index)) {
                sources.add(new AdaptedTransform.Source(-1, null));
            } else if (position == null) {
                throw drift("has lost column \"" + column.name() + "\" (" + column.type() + "), which the job uses"
                        + otherCase(column.name(), actual)
                                .map(name -> ". Its column \"" + name + "\" differs in letter case")
                                .orElse(""));
            } else {
                DataType type = actual.columns().get(position).type();
                sources.add(new AdaptedTransform.Source(
                        position,
                        type.equals(column.type())
                                ? null
                                : Widening.between(type, column.type(), computedWith.contains(index))
                                        .orElseThrow(() -> drift("has column \"" + column.name() + "\" as " + type
                                                + ", but the job was compiled for " + column.type()))));
            }
        }
        return sources;
    }

    /** The new columns that come out at an exit, under their new names. */
    private List<Column> passed(JobModel.Table table, JobModel.Exit exit, List<Column> added) {
        List<NameRule> renames = exit.newColumnNames();
        if (added.isEmpty() || renames == null || job.newColumns() == NewColumns.DROP) {
            return List.of();
        }
        if (job.newColumns() == NewColumns.FAIL) {
            throw new SchemaDriftException("Table " + actual.path() + " has the new column \""
                    + added.get(0).name() + "\" (" + added.get(0).type()
                    + "), which would reach the output unreviewed. Rebuild " + job.jobFile()
                    + " with the new schema, or set newColumns to PASS or DROP on its @TransformJob.");
        }
        Set<String> taken = Stream.of(
                        table.schema().columnNames(),
                        table.passingNames(),
                        exit.schema().columnNames())
                .flatMap(List::stream)
                .collect(Collectors.toCollection(HashSet::new));
        List<Column> passed = new ArrayList<>();
        for (Column column : added) {
            requireNotSensitive(column.name());
            otherCase(column.name(), table.schema())
                    .filter(old -> !positions.containsKey(old))
                    .ifPresent(old -> {
                        throw drift("has column \"" + column.name() + "\" in place of \"" + old
                                + "\", whose rules it would miss");
                    });
            List<String> names = new ArrayList<>(List.of(column.name()));
            renames.forEach(rule -> names.add(rule.apply(names.get(names.size() - 1))));
            for (String name : new LinkedHashSet<>(names)) {
                if (!taken.add(name)) {
                    throw drift("has the new column \"" + column.name() + "\", but the job already uses the name \""
                            + name + "\"");
                }
            }
            passed.add(column.withName(names.get(names.size() - 1)));
        }
        return passed;
    }

    private static Optional<String> otherCase(String name, TableSchema table) {
        return table.columns().stream()
                .map(Column::name)
                .filter(name::equalsIgnoreCase)
                .findFirst();
    }

    private SchemaDriftException drift(String complaint) {
        return new SchemaDriftException("Table " + actual.path() + " " + complaint + ". Rebuild " + job.jobFile()
                + " with the table's current schema.");
    }

    /** A new table that no rule touches, or that the job drops. */
    private record Untouched(UndeclaredTable fate, TableSchema schema, JobModel job) implements BoundTransform {
        @Override
        public void apply(Row row, Consumer<Row> out) {
            if (row.size() != schema.columns().size()) {
                throw TableTransform.wrongSize(row, schema, job);
            }
            fate.pass(row, out);
        }

        @Override
        public List<TableSchema> outputSchemas() {
            return fate.copies() == 0 ? List.of() : List.of(schema);
        }

        @Override
        public Map<String, String> copiedColumns(String outputTable) {
            return schema.columnNames().stream().collect(Collectors.toMap(name -> name, name -> name));
        }

        @Override
        public Set<String> readColumns() {
            return Set.of();
        }

        @Override
        public void reject(String recordText, TransformException failure, Consumer<Row> out) {
            throw failure;
        }
    }
}
