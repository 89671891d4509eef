package dev.mtt.io;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.database.Dialect;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A database to read from. All is read in one read-only transaction, so that tables agree with each other, and in UTC,
 * so that values do not depend on the machine. Failures are {@link SyncException}s that hold no password.
 */
public final class Database implements AutoCloseable {
    private static final int FETCHED_ROWS = 1_000;
    private static final Pattern PASSWORD_IN_URL =
            Pattern.compile("(?i)(?:password\\w*|pwd)=([^&;]+)|//[^/:@]*:([^@]+)@");
    private static final Set<String> SYSTEM_CATALOGS =
            Set.of("information_schema", "mysql", "performance_schema", "sys");

    private final Connection connection;
    private final @Nullable Dialect dialect;

    /**
     * Takes the connection over: it changes its settings, and closes it. One to MySQL needs
     * {@code useServerPrepStmts=true}, for exact floats.
     */
    public Database(Connection connection) throws SQLException {
        this.connection = connection;
        DatabaseMetaData about = connection.getMetaData();
        this.dialect =
                Dialect.ofUrl("jdbc:" + about.getDatabaseProductName() + ":").orElse(null);
        if (dialect != null) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(dialect == Dialect.MYSQL ? "SET time_zone = '+00:00'" : "SET TIME ZONE 'UTC'");
                statement.execute(
                        dialect == Dialect.MYSQL
                                ? "SET SESSION TRANSACTION READ ONLY"
                                : "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY");
            }
        }
        if (about.supportsTransactionIsolationLevel(Connection.TRANSACTION_REPEATABLE_READ)) {
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        }
        connection.setAutoCommit(false);
    }

    /** A {@code jdbc:mysql:} URL goes to MariaDB's driver if MySQL's own is absent. */
    public static Database connect(String url, @Nullable String user, @Nullable String password) {
        Properties login = new Properties();
        if (user != null) {
            login.setProperty("user", user);
        }
        if (password != null) {
            login.setProperty("password", password);
        }
        if (Dialect.ofUrl(url).equals(Optional.of(Dialect.MYSQL))) {
            // Without this, the server sends a FLOAT as text of only six digits.
            login.setProperty("useServerPrepStmts", "true");
        }
        String usable = hasDriver(url) ? url : url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
        if (!hasDriver(usable)) {
            throw new SyncException("No JDBC driver takes the URL. Check that it reads like"
                    + " jdbc:mariadb://host/database or jdbc:postgresql://host/database, or add the driver's jar.");
        }
        try {
            Connection connection = DriverManager.getConnection(usable, login);
            try {
                return new Database(connection);
            } catch (SQLException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException | IllegalArgumentException e) {
            // Without the cause, since drivers quote the URL or a part of it.
            throw new SyncException("Cannot connect to the database: " + withoutPasswords(e, usable, password));
        }
    }

    private static boolean hasDriver(String url) {
        try {
            return DriverManager.getDriver(url) != null;
        } catch (SQLException none) {
            return false;
        }
    }

    private static String withoutPasswords(Exception failure, String url, @Nullable String password) {
        String message = String.valueOf(failure.getMessage()).replace(url, "the URL");
        for (MatchResult secret : PASSWORD_IN_URL.matcher(url).results().toList()) {
            message = message.replace(Objects.requireNonNullElse(secret.group(1), secret.group(2)), "***");
        }
        return password == null || password.isEmpty() ? message : message.replace(password, "***");
    }

    /** The database that the URL names, if it names one. */
    public Optional<String> name() {
        return asking(
                "The database",
                () -> Optional.ofNullable(connection.getCatalog()).filter(n -> !n.isEmpty()));
    }

    /** The users' tables, without views. On MySQL, those of all databases that the account can see. */
    public List<TablePath> tables() {
        return asking("The list of tables", () -> {
            List<TablePath> tables = new ArrayList<>();
            String own = connection.getCatalog();
            DatabaseMetaData about = connection.getMetaData();
            for (String catalog : dialect == Dialect.MYSQL ? catalogs(about) : Collections.singletonList(own)) {
                try (ResultSet rows =
                        about.getTables(catalog, null, "%", new String[] {"TABLE", "PARTITIONED TABLE"})) {
                    while (rows.next()) {
                        tables.add(new TablePath(catalog, rows.getString("TABLE_SCHEM"), rows.getString("TABLE_NAME")));
                    }
                }
            }
            tables.sort(Comparator.comparing(TablePath::toString));
            return tables;
        });
    }

    private static List<String> catalogs(DatabaseMetaData about) throws SQLException {
        List<String> catalogs = new ArrayList<>();
        try (ResultSet rows = about.getCatalogs()) {
            while (rows.next()) {
                catalogs.add(rows.getString("TABLE_CAT"));
            }
        }
        catalogs.removeAll(SYSTEM_CATALOGS);
        return catalogs;
    }

    /** A table or view as it is now, with its keys, defaults and comments. */
    public TableSchema describe(TablePath table) {
        TableSchema plain = describe(table, selectAll(table));
        return asking(table.toString(), () -> JdbcCatalog.complete(plain, connection.getMetaData()));
    }

    /** The columns of a table's primary key. Empty if it has none, or if there is no such table. */
    public List<String> primaryKey(TablePath table) {
        return asking(table.toString(), () -> JdbcCatalog.primaryKey(table, connection.getMetaData()));
    }

    /** A table's path, with the parts that it leaves out taken from the connection. */
    public TablePath complete(TablePath table) {
        return asking(table.toString(), () -> {
            String first = table.database();
            if (dialect == Dialect.POSTGRESQL && table.schema() == null) {
                return new TablePath(
                        connection.getCatalog(), first != null ? first : connection.getSchema(), table.table());
            }
            return dialect == Dialect.MYSQL && first == null
                    ? new TablePath(name().orElse(null), null, table.table())
                    : table;
        });
    }

    /** The columns of a query's result, as a table at {@code path}. No row is read. */
    public TableSchema describe(TablePath path, String query) {
        return asking(path.toString(), () -> {
            List<Column> columns = about(query, result -> JdbcColumns.of(result, dialect));
            return new TableSchema(path, columns, List.of(), List.of(), List.of(), null);
        });
    }

    /** The table that a query's first column comes from, after which SeaTunnel names the result. */
    public Optional<TablePath> firstTableOf(String query) {
        return asking("The query", () -> {
            TablePath first = about(
                    query,
                    result -> new TablePath(
                            result.getCatalogName(1), null, Objects.requireNonNullElse(result.getTableName(1), "")));
            if (first.table().isEmpty() || dialect == Dialect.MYSQL) {
                return Optional.of(first).filter(path -> !path.table().isEmpty());
            }
            // PostgreSQL's driver does not name the schema.
            List<TablePath> namesakes = tables().stream()
                    .filter(path -> path.table().equals(first.table()))
                    .toList();
            return Optional.of(
                    namesakes.size() == 1
                            ? namesakes.get(0)
                            : new TablePath(connection.getCatalog(), connection.getSchema(), first.table()));
        });
    }

    private interface Inspection<T> {
        T of(ResultSetMetaData result) throws SQLException;
    }

    /** Looks at a query's columns without reading a row. */
    private <T> T about(String query, Inspection<T> inspection) throws SQLException {
        if (dialect == Dialect.MYSQL) {
            // As a subquery, some of its columns would have other types.
            try (PreparedStatement statement = connection.prepareStatement(query)) {
                ResultSetMetaData result = statement.getMetaData();
                if (result == null || result.getColumnCount() == 0) {
                    throw new SQLException("The statement gives no rows.");
                }
                return inspection.of(result);
            }
        }
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery(filtered(query, "WHERE 1 = 0"))) {
            return inspection.of(none.getMetaData());
        }
    }

    /** The query for all of a table. */
    public String selectAll(TablePath table) {
        String quote = asking(
                table.toString(),
                () -> connection.getMetaData().getIdentifierQuoteString().strip());
        return Stream.of(table.database(), table.schema(), table.table())
                .filter(Objects::nonNull)
                .map(name -> quote + name.replace(quote, quote + quote) + quote)
                .collect(Collectors.joining(".", "SELECT * FROM ", ""));
    }

    /** A query whose rows also meet a clause that starts with WHERE. */
    public static String filtered(String query, String where) {
        // The line break ends a comment at the end of the query.
        return "SELECT * FROM (" + query.strip().replaceFirst(";$", "") + "\n) tmp " + where;
    }

    void read(TablePath path, String query, Intake intake) throws IOException {
        Origin origin = Origin.table(path.toString());
        try (Statement statement =
                dialect == Dialect.MYSQL ? connection.prepareStatement(query) : connection.createStatement()) {
            // MySQL's own driver holds the whole result in memory unless it is given this value.
            boolean needsHint = connection.getMetaData().getDriverName().startsWith("MySQL Connector");
            statement.setFetchSize(needsHint ? Integer.MIN_VALUE : FETCHED_ROWS);
            Optional<TableSchema> declared = intake.declared().at(path.toString());
            if (declared.isPresent() && intake.declared().drops(declared.get())) {
                intake.note(path + " was not read, because the job drops it.");
                return;
            }
            // To PostgreSQL a question mark is an operator, which a prepared statement would take for a parameter.
            try (ResultSet rows = dialect == Dialect.MYSQL
                    ? ((PreparedStatement) statement).executeQuery()
                    : statement.executeQuery(query)) {
                List<Column> columns = JdbcColumns.of(rows.getMetaData(), dialect);
                List<String> key = declared.map(TableSchema::primaryKey).orElse(List.of());
                TableSchema actual = new TableSchema(path, columns, key, List.of(), List.of(), null);
                new JdbcRows(rows, columns, dialect)
                        .readInto(intake.open(actual, origin, Origin.NO_LINE), intake, origin);
            }
        } catch (SQLException e) {
            throw new SyncException(origin.at(Origin.NO_LINE) + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        try (connection) {
            connection.rollback();
        } catch (SQLException e) {
            // Nothing was written, so nothing is lost with the connection.
        }
    }

    private interface Question<T> {
        T ask() throws SQLException;
    }

    private <T> T asking(String subject, Question<T> question) {
        try {
            return question.ask();
        } catch (SQLException e) {
            try {
                // PostgreSQL answers nothing more in a transaction that has had an error.
                connection.rollback();
            } catch (SQLException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw new SyncException(subject + ": " + e.getMessage(), e);
        }
    }
}
