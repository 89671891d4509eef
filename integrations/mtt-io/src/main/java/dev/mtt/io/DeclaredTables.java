package dev.mtt.io;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.SchemaDriftException;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The tables that the job was built for, which give the column types that a file lacks. */
final class DeclaredTables {
    private static final Pattern SHARD_MARK = Pattern.compile("_[a-z0-9]+$|[0-9]+");

    private final Dispatcher job;
    private final List<TableSchema> tables;
    private final Map<String, TableSchema> byPath = new HashMap<>();
    private final Map<String, List<TableSchema>> byFamily = new HashMap<>();
    private final Names paths;
    private final Names bareNames;
    private final Map<String, Set<String>> feeders = new HashMap<>();

    DeclaredTables(Dispatcher job) {
        this.job = job;
        this.tables = job.inputSchemas();
        for (TableSchema table : tables) {
            byPath.put(table.path(), table);
            byFamily.computeIfAbsent(family(table.path()), family -> new ArrayList<>())
                    .add(table);
        }
        this.paths = new Names(paths());
        List<String> bare = tables.stream().map(t -> t.tablePath().table()).toList();
        Map<String, Long> uses = bare.stream().collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        // No file has a slash for its name, so a name that two databases share finds neither table.
        this.bareNames = new Names(bare.stream()
                .map(name -> uses.getOrDefault(name, 0L) == 1 ? name : "/")
                .toList());
    }

    List<TableSchema> all() {
        return tables;
    }

    List<String> paths() {
        return tables.stream().map(TableSchema::path).toList();
    }

    Optional<TableSchema> at(String path) {
        return Optional.ofNullable(byPath.get(path));
    }

    /** The table that a person means by this name: its path or its own name alone, in any case. */
    Optional<TableSchema> named(String name) {
        int index = paths.indexOf(name);
        index = index == Names.ABSENT ? bareNames.indexOf(name) : index;
        return index == Names.ABSENT ? Optional.empty() : Optional.of(tables.get(index));
    }

    /**
     * An undeclared table with the columns of its sibling shards: those whose paths differ from it only in numbers or
     * in the word after the last underscore, if they all have the same columns.
     */
    Optional<TableSchema> shard(String path) {
        List<TableSchema> siblings = byFamily.getOrDefault(family(path), List.of());
        return siblings.stream().map(DeclaredTables::layout).distinct().count() == 1
                ? Optional.of(siblings.get(0).withPath(TablePath.parse(path)))
                : Optional.empty();
    }

    /** Whether the job leaves a whole table out. */
    boolean drops(TableSchema table) {
        try {
            return job.bind(table).outputSchemas().isEmpty();
        } catch (SchemaDriftException e) {
            return false;
        }
    }

    /** Whether no other declared table has rows in {@code output}. */
    boolean feedsAlone(String table, String output) {
        if (feeders.isEmpty()) {
            for (TableSchema input : tables) {
                for (TableSchema fed : job.bind(input).outputSchemas()) {
                    feeders.computeIfAbsent(fed.path(), path -> new HashSet<>()).add(input.path());
                }
            }
        }
        return feeders.getOrDefault(output, Set.of()).stream().allMatch(table::equals);
    }

    private static String family(String path) {
        return SHARD_MARK.matcher(path).replaceAll("#");
    }

    private static List<Column> layout(TableSchema table) {
        return table.columns().stream().map(c -> Column.of(c.name(), c.type())).toList();
    }
}
