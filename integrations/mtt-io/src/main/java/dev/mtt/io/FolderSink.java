package dev.mtt.io;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.TableSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes each table in a hidden folder, and moves the files into place when all is done. */
final class FolderSink implements Sink {
    /** A job can have thousands of tables, and a process only some hundreds of open files. */
    private static final int MOST_OPEN_FILES = 200;

    private final Path folder;
    private final Format format;
    private final Map<String, TableFile> files = new LinkedHashMap<>();
    private final Deque<TableFile> openFiles = new ArrayDeque<>();
    private final Set<Path> inputs = new HashSet<>();
    private @Nullable Path drafts;

    FolderSink(Path folder, Format format) {
        this.folder = folder;
        this.format = format;
    }

    /** Refuses to replace these files. */
    void spare(List<Path> inputFiles) throws IOException {
        for (Path input : inputFiles) {
            inputs.add(input.toRealPath());
        }
    }

    @Override
    public Consumer<Row> open(TableSchema table) throws IOException {
        if (!files.containsKey(table.path())) {
            files.put(table.path(), create(table.path()));
        }
        TableFile file = Objects.requireNonNull(files.get(table.path()));
        TableFile.RowWriter writer = file.writer(table);
        return row -> writing(file, () -> {
            resume(file);
            writer.write(row);
        });
    }

    @Override
    public boolean truncate(String table) throws IOException {
        if (files.get(table) instanceof DebeziumFile events) {
            resume(events);
            events.truncate();
            return true;
        }
        return false;
    }

    @Override
    public void commit() throws IOException {
        Files.createDirectories(folder);
        for (TableFile file : files.values()) {
            writing(file, () -> {
                if (!file.isOpen()) {
                    file.resume();
                }
                file.finish();
            });
        }
        for (TableFile file : files.values()) {
            Files.move(file.draft(), folder.resolve(file.draft().getFileName()), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        files.values().forEach(TableFile::abandon);
        if (drafts != null) {
            try (Stream<Path> left = Files.list(drafts)) {
                for (Path draft : left.toList()) {
                    Files.delete(draft);
                }
            }
            Files.delete(drafts);
            drafts = null;
        }
    }

    private TableFile create(String table) throws IOException {
        if (drafts == null) {
            drafts = Files.createTempDirectory(Files.createDirectories(folder), ".mtt-");
            // For a run that is interrupted.
            drafts.toFile().deleteOnExit();
        }
        String name = FileNames.of(table) + format.extension();
        Path target;
        try {
            target = folder.resolve(name);
        } catch (InvalidPathException e) {
            throw new SyncException("Table " + table + " cannot name a file in this locale. Set LANG=C.UTF-8.", e);
        }
        if (Files.isDirectory(target) || (Files.exists(target) && inputs.contains(target.toRealPath()))) {
            throw new SyncException(target + ": The output would replace this "
                    + (Files.isDirectory(target) ? "folder" : "input") + ". Write to another folder.");
        }
        // This fails for two tables whose names the file system takes as one.
        Path draft = Files.createFile(drafts.resolve(name));
        draft.toFile().deleteOnExit();
        return switch (format) {
            case CSV -> new CsvFile(table, draft);
            case JSONL -> new JsonLinesFile(table, draft);
            case DEBEZIUM -> new DebeziumFile(table, draft);
        };
    }

    private void resume(TableFile file) throws IOException {
        if (!file.isOpen()) {
            if (openFiles.size() == MOST_OPEN_FILES) {
                TableFile oldest = openFiles.remove();
                writing(oldest, oldest::suspend);
            }
            file.resume();
            openFiles.add(file);
        }
    }

    private interface Writing {
        void run() throws IOException;
    }

    private void writing(TableFile file, Writing work) {
        try {
            work.run();
        } catch (IOException | UncheckedIOException e) {
            Throwable cause = e instanceof UncheckedIOException ? Objects.requireNonNull(e.getCause()) : e;
            String reason = cause instanceof CharacterCodingException
                    ? "A text holds half of a character, which UTF-8 cannot write."
                    : cause.getMessage();
            throw new SyncException(folder.resolve(file.draft().getFileName()) + ": " + reason, cause);
        }
    }
}
