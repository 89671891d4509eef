package dev.mtt.processor.schema;

import dev.mtt.processor.Resources;
import dev.mtt.processor.ddl.Database;
import dev.mtt.processor.ddl.Migrations;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.processor.diagnostic.SourceFile;
import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.runtime.database.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The scripts, migration folders and snapshots that a job lists. Each is read once, and only if a source needs it. */
final class SchemaFiles {
    private record Start(Dialect dialect, String database) {}

    private final Resources resources;
    private final Map<String, String> variables;
    private final Problems problems;
    private final Position asker;
    private final List<String> scripts = new ArrayList<>();
    private final List<Located<Snapshot.Entry>> snapshots = new ArrayList<>();
    private final Map<Start, Database> databases = new HashMap<>();

    /** Problems that lie in no file are reported at the {@code asker}. */
    SchemaFiles(
            Resources resources, List<String> names, Map<String, String> variables, Problems problems, Position asker) {
        this.resources = resources;
        this.variables = variables;
        this.problems = problems;
        this.asker = asker;
        // Folders in a row are one history, as Flyway's locations are.
        List<String> migrations = new ArrayList<>();
        for (String name : new LinkedHashSet<>(names)) {
            String file = name.replaceAll("(?<=.)/$", "");
            Optional<List<String>> folder = reading(file, () -> resources.list(file));
            if (folder.isPresent()) {
                requireMigrations(file, folder.get());
                migrations.addAll(folder.get());
            } else if (file.toLowerCase(Locale.ROOT).endsWith(".json")) {
                readSnapshot(file);
            } else {
                scripts.addAll(Migrations.inOrder(migrations, problems));
                migrations.clear();
                scripts.add(file);
            }
        }
        scripts.addAll(Migrations.inOrder(migrations, problems));
    }

    boolean hasScripts() {
        return !scripts.isEmpty();
    }

    /** In listed order. */
    List<Located<Snapshot.Entry>> snapshots() {
        return snapshots;
    }

    /** What the scripts leave if they start in this database. */
    Database database(Dialect dialect, String name) {
        return databases.computeIfAbsent(new Start(dialect, name), start -> {
            Database database = new Database(dialect, name, resources, variables, problems);
            for (String script : scripts) {
                if (!reading(script, () -> database.apply(script))) {
                    throw missing(script);
                }
            }
            return database;
        });
    }

    private void requireMigrations(String folder, List<String> files) {
        if (Migrations.inOrder(files, new Problems()).isEmpty()) {
            throw new JobException(
                    "NoMigrations",
                    asker,
                    "The folder " + folder
                            + " in schemas holds no Flyway migration, such as V1__create_orders.sql. List other scripts one by one, in the order in which they run.");
        }
    }

    private void readSnapshot(String name) {
        snapshots.addAll(Snapshot.read(reading(name, () -> {
            try (InputStream in = resources.open(name).orElseThrow(() -> missing(name))) {
                return new SourceFile(name, new String(in.readAllBytes(), StandardCharsets.UTF_8));
            }
        })));
    }

    private JobException missing(String name) {
        return new JobException(
                "MissingSchemaFile",
                asker,
                "schemas lists " + Wording.quoted(name)
                        + ", but there is no such file or folder. In a build, the name is that of a class-path resource, such as db/migration for src/main/resources/db/migration.");
    }

    private interface Reading<T> {
        T run() throws IOException;
    }

    private <T> T reading(String name, Reading<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new JobException("UnreadableSchemaFile", asker, "Cannot read " + name + ": " + e.getMessage());
        }
    }
}
