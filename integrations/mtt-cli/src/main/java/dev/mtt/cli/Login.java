package dev.mtt.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a database. There is none for the password, which others could read in the process list. */
final class Login {
    static final String PASSWORD_VARIABLE = "MTT_DB_PASSWORD";

    @Option(
            names = "--url",
            paramLabel = "JDBC_URL",
            description =
                    "The database, in place of the job's own. Its password is read from " + PASSWORD_VARIABLE + ".")
    @Nullable
    String url;

    @Option(names = "--user", paramLabel = "NAME", description = "The account, in place of the job's own.")
    @Nullable
    String user;
}
