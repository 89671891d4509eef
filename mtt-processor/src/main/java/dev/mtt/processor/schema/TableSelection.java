package dev.mtt.processor.schema;

import dev.mtt.processor.config.Block;
import dev.mtt.processor.config.Node;
import dev.mtt.processor.config.Option;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.ddl.Placeholders;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.database.Dialect;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a Jdbc or change-data source reads, as its options say. A wrong option throws {@link JobException}. */
public final class TableSelection {
    private static final Pattern DATABASE_IN_URL =
            Pattern.compile("(?://[^/?]*/|^jdbc:postgresql:)([^/?;${}]+)(?:[?;]|$)");
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_-]+");
    private static final Pattern PLAIN_FIRST_PART =
            Pattern.compile("\\^?(" + PLAIN_NAME + ")(?:\\\\\\.|\\[\\.]|\\.(?![*+?{])|\\.(?=\\.))");

    private final Block source;
    private final Options options;
    private final String url;
    private final @Nullable Dialect dialect;
    private final List<String> databaseNames;
    private final List<String> schemaNames;
    private final List<TableRequest> requests = new ArrayList<>();
    private final Set<String> databasesInPatterns = new LinkedHashSet<>();

    public TableSelection(Block source) {
        this.source = source;
        options = source.options();
        url = options.find("url", "base-url")
                .map(option -> option.scalar().text())
                .orElse("");
        dialect = Dialect.ofUrl(url).or(this::dialectByName).orElse(null);
        databaseNames = names("database-names", "database-name");
        schemaNames = names("schema-names", "schema-name");
        if (isChangeData()) {
            readChangeDataOptions();
        } else {
            options.rejectTogether("table_list", "table_path");
            options.rejectTogether("table_list", "query");
            options.find("table_list")
                    .map(Option::objects)
                    .orElse(List.of(options))
                    .forEach(this::readJdbcTable);
        }
    }

    /** Nothing for a database other than MySQL and PostgreSQL, or if the options do not tell. */
    public Optional<Dialect> dialect() {
        return Optional.ofNullable(dialect);
    }

    /** In written order. Empty if the source has no option that selects a table. */
    public List<TableRequest> requests() {
        return List.copyOf(requests);
    }

    /** The databases that hold the tables of a script that names no database. */
    List<String> databases() {
        Set<String> names = new LinkedHashSet<>(databaseNames);
        names.addAll(databasesInPatterns);
        for (TableRequest request : requests) {
            if (request instanceof TableRequest.Named named && named.path().database() != null) {
                names.add(named.path().database());
            } else if (request instanceof TableRequest.Query) {
                databaseInUrl().ifPresent(names::add);
            }
        }
        return names.isEmpty() ? databaseInUrl().stream().toList() : List.copyOf(names);
    }

    /** The PostgreSQL schemas that the options name. */
    List<String> schemas() {
        Stream<String> inNames = requests.stream()
                .map(request -> request instanceof TableRequest.Named named
                        ? named.path().schema()
                        : null)
                .filter(Objects::nonNull);
        return Stream.concat(schemaNames.stream(), inNames).distinct().toList();
    }

    Optional<String> databaseInUrl() {
        Matcher database = DATABASE_IN_URL.matcher(url);
        return database.find() ? Optional.of(database.group(1)) : Optional.empty();
    }

    private boolean isChangeData() {
        return source.plugin().toLowerCase(Locale.ROOT).endsWith("-cdc");
    }

    private Optional<Dialect> dialectByName() {
        String name = isChangeData()
                ? source.plugin()
                : options.find("dialect", "compatible_mode", "driver")
                        .map(option -> option.scalar().text())
                        .orElse("");
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.contains("mysql") || lower.contains("mariadb") || lower.contains("tidb")) {
            return Optional.of(Dialect.MYSQL);
        }
        return lower.contains("postgres") || lower.contains("opengauss")
                ? Optional.of(Dialect.POSTGRESQL)
                : Optional.empty();
    }

    private List<String> names(String key, String alias) {
        return options.find(key, alias).stream()
                .flatMap(option -> option.items().stream())
                .map(Option::text)
                .toList();
    }

    private void readChangeDataOptions() {
        options.rejectTogether("table-names", "table-pattern");
        options.find("table-names", "table-name").stream()
                .flatMap(option -> option.items().stream())
                .forEach(name ->
                        complete(name).forEach(path -> requests.add(new TableRequest.Named(path, name.position()))));
        if (!requests.isEmpty()) {
            return;
        }
        Optional<Option> tableOption = options.find("table-pattern");
        Optional<Pattern> tables = tableOption.map(Option::regex);
        Optional<Pattern> databases = options.find("database-pattern").map(Option::regex);
        if (databaseNames.isEmpty()) {
            databases
                    .map(Pattern::pattern)
                    .filter(PLAIN_NAME.asMatchPredicate())
                    .ifPresent(databasesInPatterns::add);
            tables.ifPresent(this::noteDatabase);
        }
        Predicate<TablePath> accepts = path -> mayBeAmong(databaseNames, path.database())
                && (path.schema() == null || mayBeAmong(schemaNames, path.schema()))
                && databases
                        .map(regex -> mayMatch(regex, String.valueOf(path.database())))
                        .orElse(true)
                && tables.map(regex -> mayMatch(regex, path.toString())).orElse(true);
        requests.add(new TableRequest.Matching(
                accepts, tableOption.map(Option::position).orElse(source.position())));
    }

    /** No names at all stand for any. */
    private static boolean mayBeAmong(List<String> names, @Nullable String name) {
        return names.isEmpty() || names.stream().anyMatch(wanted -> Placeholders.mayBe(String.valueOf(name), wanted));
    }

    /** A name with an unknown part may match unless its known start rules that out. */
    private static boolean mayMatch(Pattern pattern, String name) {
        String start = Placeholders.knownStart(name);
        Matcher matcher = pattern.matcher(start);
        return matcher.matches() || (!start.equals(name) && matcher.hitEnd());
    }

    private void readJdbcTable(Options table) {
        Optional<Option> path = table.find("table_path");
        Optional<Option> query =
                table.find("query").filter(option -> !option.scalar().text().isBlank());
        if (query.isPresent()) {
            Node.Scalar sql = query.get().scalar();
            String key = sql.template().strip().replaceAll("\\s+", " ");
            TablePath named = path.map(option -> complete(option).get(0)).orElse(null);
            requests.add(
                    new TableRequest.Query(sql.text(), key, named, query.get().position()));
        } else if (path.isPresent() && table.flag("use_regex", options.flag("use_regex", false))) {
            requests.add(
                    new TableRequest.Matching(partByPart(path.get()), path.get().position()));
        } else if (path.isPresent()) {
            requests.add(new TableRequest.Named(
                    complete(path.get()).get(0), path.get().position()));
        } else if (options.find("table_list").isPresent()) {
            throw new JobException(
                    "MissingOption", table.position(), "An entry of table_list needs table_path or query.");
        }
    }

    /** In a Jdbc pattern a dot parts the names, and an escaped dot is the wildcard. A dot before a count is one too. */
    private Predicate<TablePath> partByPart(Option option) {
        List<Pattern> parts = new ArrayList<>();
        for (String part : option.text().split("(?<!\\\\)\\.(?![*+?{])", -1)) {
            try {
                parts.add(Pattern.compile(part.replace("\\.", ".")));
            } catch (PatternSyntaxException e) {
                throw option.invalid(
                        "is not a valid regular expression: " + e.getDescription() + " in " + Wording.quoted(part));
            }
        }
        boolean hasDatabase = parts.size() >= (dialect == Dialect.POSTGRESQL ? 3 : 2);
        if (hasDatabase && PLAIN_NAME.matcher(parts.get(0).pattern()).matches()) {
            databasesInPatterns.add(parts.get(0).pattern());
        }
        List<String> ownDatabase =
                databaseInUrl().filter(database -> !hasDatabase).stream().toList();
        return path -> {
            List<String> names = Stream.of(path.database(), path.schema(), path.table())
                    .filter(Objects::nonNull)
                    .toList();
            int skipped = names.size() - parts.size();
            return skipped >= 0
                    && mayBeAmong(ownDatabase, path.database())
                    && IntStream.range(0, parts.size()).allMatch(i -> mayMatch(parts.get(i), names.get(skipped + i)));
        };
    }

    private void noteDatabase(Pattern tables) {
        Matcher first = PLAIN_FIRST_PART.matcher(tables.pattern());
        if (first.lookingAt()) {
            databasesInPatterns.add(first.group(1));
        }
    }

    /** The full paths that a name stands for: one for each database and schema that the other options supply. */
    private List<TablePath> complete(Option name) {
        TablePath written = TablePath.parse(name.text().strip());
        List<String> databases =
                databaseNames.isEmpty() ? databaseInUrl().stream().toList() : databaseNames;
        if (dialect == null || written.schema() != null || databases.isEmpty()) {
            return List.of(written);
        }
        String first = written.database();
        if (dialect == Dialect.MYSQL) {
            return first != null
                    ? List.of(written)
                    : databases.stream()
                            .map(database -> new TablePath(database, null, written.table()))
                            .toList();
        }
        List<String> schemas = first != null ? List.of(first) : schemaNames.isEmpty() ? List.of("public") : schemaNames;
        return databases.stream()
                .flatMap(database -> schemas.stream().map(schema -> new TablePath(database, schema, written.table())))
                .toList();
    }
}
