package dev.mtt.processor.ddl;

import dev.mtt.processor.Resources;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Problem;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.database.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The state in which scripts leave a database server. */
public final class Database {
    /** Stands for the database of a script that names none. */
    public static final String UNNAMED = "";

    /**
     * A table that the scripts leave.
     *
     * @param inDefaultSchema whether it is in PostgreSQL's {@code public} only because no script says otherwise
     * @param doubt the error to report if the table is used, when its columns or key cannot be known
     */
    public record Entry(
            TableSchema table,
            Position position,
            boolean inDefaultSchema,
            @Nullable Problem doubt) {
        /** Whether part of the name is not known, so that any pattern might select it. */
        public boolean hasUnknownName() {
            return Placeholders.in(table.path());
        }
    }

    private static final Set<String> INCLUDES = Set.of("source", ".", "i", "ir", "include", "include_relative");
    private static final Set<String> CONNECTS = Set.of("c", "connect", "u", "r");
    private static final Pattern DATABASE_SETTING = Pattern.compile("dbname='?([^'\"\\s]+)");

    private final Resources resources;
    private final Problems problems;
    private final Map<String, String> placeholders;
    private final Catalog catalog;
    private final ColumnReader reader;
    private final Statements statements;
    private final Set<String> open = new HashSet<>();
    private int clientConditions;

    /** The {@code name} is the database that scripts start in. The {@code variables} fill Flyway's placeholders. */
    public Database(
            Dialect dialect, String name, Resources resources, Map<String, String> variables, Problems problems) {
        this.resources = resources;
        this.problems = problems;
        catalog = new Catalog(dialect, name);
        reader = new ColumnReader(catalog);
        statements = new Statements(catalog, reader);
        placeholders = new HashMap<>(variables);
        if (!name.equals(UNNAMED)) {
            placeholders.putIfAbsent("flyway:database", name);
            placeholders.putIfAbsent("flyway:defaultSchema", dialect == Dialect.MYSQL ? name : Catalog.PUBLIC);
        }
    }

    /** Applies a script in a session of its own. Gives false if there is no such file. */
    public boolean apply(String file) throws IOException {
        catalog.changes.endTransaction();
        catalog.startSession();
        clientConditions = 0;
        return read(file);
    }

    public List<Entry> tables() {
        return catalog.tables().stream()
                .map(table -> new Entry(
                        table.schema(),
                        table.position,
                        table.inDefaultSchema,
                        table.doubt == null ? null : problem(table, table.doubt)))
                .toList();
    }

    /** Whether the scripts reach a table in this PostgreSQL schema without naming the schema. */
    public boolean reliesOn(String schema) {
        return catalog.defaultSchemas.contains(schema);
    }

    /** The result of a query, named after the table of its first column; or nothing if only the database can tell. */
    public Optional<TableSchema> describe(String query) {
        catalog.startSession();
        try {
            List<Token> tokens = new Splitter(
                            new Lexer(new StringReader(query), "", catalog.dialect, Map.of()), catalog.dialect)
                    .next();
            List<Queries.Selected> result = new Queries(catalog, reader).select(new Cursor(tokens, catalog.dialect));
            List<Column> columns =
                    result.stream().map(selected -> selected.column().column).toList();
            return Optional.ofNullable(result.get(0).from())
                    .filter(table ->
                            columns.stream().map(Column::name).distinct().count() == columns.size())
                    .map(table -> new TableSchema(table.path, columns, List.of(), List.of(), List.of(), null));
        } catch (Unclear | JobException e) {
            return Optional.empty();
        }
    }

    private static Problem problem(Table table, Unclear doubt) {
        return new Problem(
                true,
                "UnclearTable",
                doubt.position(),
                "The columns and key of table " + table.path.toString().replaceFirst("^\\.", "") + " cannot be known: "
                        + doubt.reason() + ". Mend the script, or add a snapshot that holds the table to schemas.");
    }

    private boolean read(String file) throws IOException {
        Optional<InputStream> found = resources.open(file);
        if (found.isEmpty()) {
            return false;
        }
        open.add(file);
        try (InputStreamReader text = new InputStreamReader(found.get(), StandardCharsets.UTF_8)) {
            Splitter splitter = new Splitter(new Lexer(text, file, catalog.dialect, placeholders), catalog.dialect);
            for (List<Token> tokens = splitter.next(); !tokens.isEmpty(); tokens = splitter.next()) {
                statement(new Cursor(tokens, catalog.dialect));
            }
        } catch (JobException e) {
            problems.add(e.problem());
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } finally {
            open.remove(file);
        }
        return true;
    }

    private void statement(Cursor in) throws IOException {
        try {
            if (in.peek().kind() == Token.Kind.COMMAND) {
                command(in.peek());
            } else {
                catalog.changes.perhaps(
                        clientConditions > 0 ? in.unclear("this stands under a \\if") : null,
                        () -> statements.apply(in));
            }
        } catch (Unclear unclear) {
            problems.error(
                    "UnclearStatement",
                    unclear.position(),
                    "It cannot be known what this statement does to the tables: " + unclear.reason()
                            + ". If it changes none that the job reads, put the line \"-- " + Lexer.IGNORE
                            + "\" before it.");
        }
    }

    private void command(Token command) throws IOException {
        String[] words = command.text().replaceFirst(";$", "").split("\\s+", 2);
        String argument = words.length > 1 ? words[1].strip() : "";
        if (INCLUDES.contains(words[0])) {
            include(argument.replaceAll("^'|'$", ""), command);
        } else if (CONNECTS.contains(words[0]) && !argument.isEmpty() && !argument.startsWith("- ")) {
            Matcher setting = DATABASE_SETTING.matcher(argument);
            String name =
                    setting.find() ? setting.group(1) : argument.replaceFirst("^(?:\"([^\"]*)\"|(\\S+)).*", "$1$2");
            catalog.connect(name.startsWith(":") ? Placeholders.COMPUTED : name.equals("-") ? catalog.database : name);
            catalog.searchPath = catalog.searchPathsOnConnecting.get(catalog.database);
        } else if (words[0].equals("if") || words[0].equals("endif")) {
            clientConditions += words[0].equals("if") ? 1 : -1;
        }
    }

    /** Looks beside the script, and never outside the folder that the resources lie in. */
    private void include(String name, Token command) throws IOException {
        Deque<String> path = new ArrayDeque<>(List.of(command.file().split("/", -1)));
        path.removeLast();
        boolean inside = !name.startsWith("/") && !name.contains("\\") && !name.contains(":") && name.indexOf('\0') < 0;
        for (String part : name.split("/", -1)) {
            if (part.equals("..")) {
                inside &= !path.isEmpty()
                        && !path.getLast().equals("..")
                        && !path.removeLast().isEmpty();
            } else if (!part.equals(".") && !part.isEmpty()) {
                path.addLast(part);
            }
        }
        String file = String.join("/", path);
        if (open.contains(file)) {
            throw new Unclear(command.position(), file + " includes itself");
        }
        if (!inside || !read(file)) {
            problems.warning(
                    "MissingScript",
                    command.position(),
                    "The script " + name
                            + " is not among the resources, so any change that it makes to a table is not seen. If it only loads data, put the line \"-- "
                            + Lexer.IGNORE + "\" before this one.");
        }
    }
}
