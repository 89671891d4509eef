package dev.mtt.io;

import dev.mtt.runtime.TableSchema;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file or a folder of files: finds each one's format and table. */
final class FileSource extends Source {
    private static final Pattern DATA_FILE = Pattern.compile("(?is)(.*)\\.(?:(csv|tsv)|jsonl|ndjson|json)");

    private final Path path;
    private final @Nullable String table;
    private final ReadOptions options;

    FileSource(Path path, @Nullable String table, ReadOptions options) {
        this.path = path;
        this.table = table;
        this.options = options;
    }

    /** The files to read, in the order of their names. */
    List<Path> files() throws IOException {
        if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        if (Files.isDirectory(path) && table != null) {
            throw new SyncException(path + ": A table can be named for one file, but not for a folder.");
        }
        List<Path> files = entries().stream().filter(FileSource::isData).toList();
        if (files.isEmpty()) {
            throw new SyncException(path + ": There is no .csv or .jsonl file here.");
        }
        return files;
    }

    @Override
    public Format format() throws IOException {
        return formatOf(files().get(0));
    }

    @Override
    void read(Intake intake) throws IOException {
        Set<String> unread = new LinkedHashSet<>(intake.declared().paths());
        Map<String, Path> fileOfTable = new HashMap<>();
        for (Path file : files()) {
            try (BufferedReader text = open(file)) {
                Format format = formatOf(file);
                if (format == Format.DEBEZIUM) {
                    new DebeziumInput(intake, file.toString()).read(new Lines(file.toString(), text));
                    unread.clear();
                    continue;
                }
                Optional<TableSchema> schema = tableOf(file, intake);
                if (schema.isEmpty()) {
                    continue;
                }
                unread.remove(schema.get().path());
                Path earlier = fileOfTable.put(schema.get().path(), file);
                if (earlier != null) {
                    throw new SyncException(file + ": " + name(earlier) + " holds table "
                            + schema.get().path() + " too. Keep one of them.");
                }
                Origin origin = Origin.file(file.toString());
                if (format == Format.CSV) {
                    new CsvInput(intake, schema.get(), origin, options).read(text);
                } else {
                    new JsonLinesInput(intake, schema.get(), origin, options).read(new Lines(origin.name(), text));
                }
            } catch (CharacterCodingException e) {
                throw wrongEncoding(file, e);
            } catch (UncheckedIOException e) {
                throw e.getCause() instanceof CharacterCodingException coding ? wrongEncoding(file, coding) : e;
            }
        }
        if (Files.isDirectory(path)) {
            noteLeftOut(intake, unread);
        }
    }

    private void noteLeftOut(Intake intake, Set<String> unread) throws IOException {
        List<String> others = entries().stream()
                .filter(entry -> !isData(entry))
                .map(FileSource::name)
                .toList();
        if (!others.isEmpty()) {
            intake.note("These are not .csv or .jsonl files, and were not read: " + Texts.listed(others) + ".");
        }
        if (!unread.isEmpty()) {
            intake.note("There is no file for " + Texts.listed(unread) + ".");
        }
    }

    /** The file's table with its declared columns, or nothing if it is unknown to the job and dropped by it. */
    private Optional<TableSchema> tableOf(Path file, Intake intake) {
        DeclaredTables declared = intake.declared();
        String name = table != null
                ? table
                : FileNames.table(DATA_FILE.matcher(name(file)).replaceFirst("$1"));
        Optional<TableSchema> found = declared.named(name);
        if (found.isPresent()) {
            return found;
        }
        Optional<TableSchema> shard = declared.shard(name);
        if (shard.isPresent()) {
            intake.note(file + ": The job does not declare " + name + ", so it was read as a new shard.");
            return shard;
        }
        if (table == null && declared.all().size() == 1 && file.equals(path)) {
            return Optional.of(declared.all().get(0));
        }
        if (!file.equals(path) && declared.drops(TableSchema.of(name, List.of(), List.of()))) {
            intake.note(file + ": It was not read, because the job drops " + name + ".");
            return Optional.empty();
        }
        // Passing it on would let a misnamed file slip past the rules of its real table.
        throw new SyncException(file + ": The job has no table " + Texts.quoted(name)
                + ". Name the file after its table, or pass --table with one file. The job's tables are "
                + Texts.listed(declared.paths()) + ".");
    }

    private Format formatOf(Path file) throws IOException {
        Matcher name = DATA_FILE.matcher(name(file));
        if (name.matches() && name.group(2) != null) {
            return Format.CSV;
        }
        try (BufferedReader text = open(file)) {
            return DebeziumEvent.opens(new Lines(file.toString(), text)) ? Format.DEBEZIUM : Format.JSONL;
        } catch (CharacterCodingException e) {
            throw wrongEncoding(file, e);
        }
    }

    private BufferedReader open(Path file) throws IOException {
        InputStream bytes = Files.newInputStream(file);
        try {
            return Texts.decode(bytes, options.charset());
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    /** The decoder reads ahead and does not say where it stopped, so the file is read again to find the line. */
    private SyncException wrongEncoding(Path file, CharacterCodingException failure) throws IOException {
        long line = 1;
        try (BufferedReader text =
                new BufferedReader(new InputStreamReader(Files.newInputStream(file), options.charset()))) {
            for (int c = text.read(); c >= 0 && c != '\uFFFD'; c = text.read()) {
                line += c == '\n' ? 1 : 0;
            }
        }
        return new SyncException(
                Origin.file(file.toString()).at(line) + "This is not " + options.charset()
                        + " text. Save the file as UTF-8, or name its encoding, as in --encoding windows-1252.",
                failure);
    }

    private List<Path> entries() throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.filter(entry -> !name(entry).startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static boolean isData(Path file) {
        return Files.isRegularFile(file) && DATA_FILE.matcher(name(file)).matches();
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
