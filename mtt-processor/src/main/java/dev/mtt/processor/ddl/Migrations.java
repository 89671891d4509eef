package dev.mtt.processor.ddl;

import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.processor.diagnostic.SourceFile;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the files of a folder in the order in which Flyway applies them to an empty database. */
public final class Migrations {
    private static final Pattern VERSIONED = Pattern.compile("([VBU])(\\d[\\d._]*?)(?:__(.*))?\\.(?i:sql)");
    private static final Pattern REPEATABLE = Pattern.compile("R__(.*)\\.(?i:sql)");
    private static final Pattern CALLBACK = Pattern.compile("((?:before|after|create)[A-Z]\\w*?)(?:__.*)?\\.sql");
    private static final Pattern IN_JAVA = Pattern.compile("V\\d[\\d_]*__[^$]*\\.(class|java|kt)");
    private static final Comparator<List<BigInteger>> BY_VERSION =
            (a, b) -> Arrays.compare(a.toArray(BigInteger[]::new), b.toArray(BigInteger[]::new));

    private final TreeMap<List<BigInteger>, String> versioned = new TreeMap<>(BY_VERSION);
    private final TreeMap<List<BigInteger>, String> baselines = new TreeMap<>(BY_VERSION);
    private final Map<String, String> repeatable = new TreeMap<>();
    private final List<String> before = new ArrayList<>();
    private final List<String> after = new ArrayList<>();
    private final Problems problems;

    private Migrations(Problems problems) {
        this.problems = problems;
    }

    /** The scripts to apply. A file whose place cannot be told is reported. */
    public static List<String> inOrder(List<String> files, Problems problems) {
        Migrations migrations = new Migrations(problems);
        files.forEach(migrations::add);
        return migrations.ordered();
    }

    private void add(String file) {
        String name = file.substring(file.lastIndexOf('/') + 1);
        Position position = SourceFile.place(file, 1, 1);
        Matcher version = VERSIONED.matcher(name);
        Matcher repeats = REPEATABLE.matcher(name);
        Matcher callback = CALLBACK.matcher(name);
        if (name.startsWith(".")) {
            return;
        }
        String other = null;
        if (version.matches()) {
            other = name.startsWith("U")
                    ? null
                    : (name.startsWith("B") ? baselines : versioned).putIfAbsent(version(version.group(2)), file);
        } else if (repeats.matches()) {
            other = repeatable.putIfAbsent(repeats.group(1).replace('_', ' '), file);
        } else if (callback.matches()) {
            switch (callback.group(1)) {
                case "beforeMigrate" -> before.add(file);
                case "afterMigrate", "afterMigrateApplied" -> after.add(file);
                default -> {}
            }
        } else if (name.toLowerCase(Locale.ROOT).endsWith(".sql")) {
            problems.warning(
                    "NotAMigration",
                    position,
                    "This file is left out, as Flyway leaves it out: its name is not like V1__create_orders.sql or R__views.sql.");
        } else if (IN_JAVA.matcher(name).matches()) {
            problems.warning(
                    "NotAMigration",
                    position,
                    "A migration in Java cannot be read. If it changes a table that the job reads, add a snapshot to schemas.");
        }
        if (other != null) {
            problems.error(
                    "DuplicateMigration",
                    position,
                    "This migration has the same " + (repeats.matches() ? "description" : "version") + " as " + other
                            + ", so their order is not known. Rename one.");
        }
    }

    /** 1.0 and 1 are the same version. */
    private static List<BigInteger> version(String text) {
        List<BigInteger> parts =
                Stream.of(text.split("[._]+")).map(BigInteger::new).collect(Collectors.toCollection(ArrayList::new));
        while (!parts.isEmpty() && parts.get(parts.size() - 1).signum() == 0) {
            parts.remove(parts.size() - 1);
        }
        return parts;
    }

    /** The newest baseline stands for all versions up to its own. */
    private List<String> ordered() {
        List<String> scripts = new ArrayList<>(before);
        if (baselines.isEmpty()) {
            scripts.addAll(versioned.values());
        } else {
            scripts.add(baselines.lastEntry().getValue());
            scripts.addAll(versioned.tailMap(baselines.lastKey(), false).values());
        }
        scripts.addAll(repeatable.values());
        scripts.addAll(after);
        return scripts;
    }
}
