package dev.mtt.cli;

import dev.mtt.io.Database;
import dev.mtt.io.Source;
import dev.mtt.processor.config.Block;
import dev.mtt.processor.config.Option;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.plan.JobPlan;
import dev.mtt.processor.plan.TablePlan;
import dev.mtt.processor.schema.Snapshot;
import dev.mtt.runtime.TablePath;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The connections of one command. Sources with the same login share one, and so one view of the data. */
final class Databases implements AutoCloseable {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^{}:]+)(?::([^{}]*))?}");

    private final Login login;
    private final Map<String, String> variables;
    private final Map<String, String> environment;
    private final Map<List<@Nullable String>, Database> open = new HashMap<>();

    Databases(Login login, Map<String, String> variables, Map<String, String> environment) {
        this.login = login;
        this.variables = variables;
        this.environment = environment;
    }

    /** The database of {@code --url}. */
    Database given() {
        if (login.url == null) {
            throw new WrongCall("Name the database with --url.");
        }
        return connect(login.url, login.user, environment.get(Login.PASSWORD_VARIABLE));
    }

    DatabaseSource of(Block source) {
        Options options = source.options();
        String url = login.url != null ? login.url : value(options.require("url", "base-url"));
        String user = login.user != null
                ? login.user
                : options.find("user", "username").map(this::value).orElse(null);
        String password = environment.get(Login.PASSWORD_VARIABLE);
        Optional<Option> own = options.find("password");
        boolean isJobsLogin = login.url == null && login.user == null;
        if (own.isPresent()
                && (password == null
                        || (isJobsLogin && canFill(own.get().scalar().template())))) {
            password = value(own.get());
        }
        return new DatabaseSource(source, connect(url, user, password), this::filled);
    }

    /** The text of a snapshot of what the sources select. */
    String snapshot(List<Block> sources) {
        return Snapshot.write(sources.stream()
                .flatMap(source -> of(source).describe().stream())
                .distinct()
                .toList());
    }

    /** The queries that read all that feeds a job's output. */
    List<Source.Query> queries(JobPlan plan, PrintWriter err) {
        List<Source.Query> queries = new ArrayList<>();
        for (Block source : plan.config().sources()) {
            List<TablePlan> tables = tablesOf(source, plan);
            if (tables.stream().allMatch(table -> table.outputs().isEmpty())) {
                continue;
            }
            if (!DatabaseSource.isJdbc(source)) {
                throw new JobException(
                        "UnreadableSource",
                        source.position(),
                        "mtt run cannot read a " + source.plugin() + " source. Give its rows with --in.");
            }
            List<Source.Query> own = of(source)
                    .queries(tables.stream()
                            .map(table -> table.schema().tablePath())
                            .toList());
            Set<TablePath> found = own.stream().map(Source.Query::table).collect(Collectors.toSet());
            tables.stream()
                    .filter(table -> !found.contains(table.schema().tablePath()))
                    .forEach(table -> err.println("warning: The database has no table "
                            + table.schema().path() + "."));
            queries.addAll(own);
        }
        return queries;
    }

    static List<TablePlan> tablesOf(Block source, JobPlan plan) {
        return plan.tables().stream()
                .filter(table -> table.source().equals(source))
                .toList();
    }

    private Database connect(String url, @Nullable String user, @Nullable String password) {
        return open.computeIfAbsent(Arrays.asList(url, user, password), key -> Database.connect(url, user, password));
    }

    private String value(Option option) {
        return filled(new Located<>(option.scalar().template(), option.position()));
    }

    /** The text with its variables read from {@code --var}, else the environment, else their defaults. */
    private String filled(Located<String> text) {
        return VARIABLE.matcher(text.value())
                .replaceAll(variable -> Matcher.quoteReplacement(lookUp(variable)
                        .orElseThrow(() -> new JobException(
                                "UnresolvedVariable",
                                text.position(),
                                "The variable " + variable.group(1) + " has no value. Set it in the environment."))));
    }

    private boolean canFill(String text) {
        return VARIABLE.matcher(text)
                .results()
                .allMatch(variable -> lookUp(variable).isPresent());
    }

    private Optional<String> lookUp(MatchResult variable) {
        return Stream.of(variables.get(variable.group(1)), environment.get(variable.group(1)), variable.group(2))
                .filter(Objects::nonNull)
                .findFirst();
    }

    @Override
    public void close() {
        open.values().forEach(Database::close);
    }
}
