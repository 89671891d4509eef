package dev.mtt.io;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.TableSchema;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** One table's output while it is written. It can be closed and opened again between rows. */
abstract class TableFile {
    private final String table;
    private final Path draft;
    private @Nullable OutputStream bytes;

    TableFile(String table, Path draft) {
        this.table = table;
        this.draft = draft;
    }

    /** Writes rows of one layout. It is called only while the file is open. */
    @FunctionalInterface
    interface RowWriter {
        void write(Row row) throws IOException;
    }

    abstract RowWriter writer(TableSchema layout);

    /** Starts writing to {@code text}. */
    abstract void attach(Writer text) throws IOException;

    /** Closes what was attached. */
    abstract void detach() throws IOException;

    /** Completes and closes the open file. */
    void finish() throws IOException {
        suspend();
    }

    final String table() {
        return table;
    }

    final Path draft() {
        return draft;
    }

    final boolean isOpen() {
        return bytes != null;
    }

    final void resume() throws IOException {
        bytes = new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.APPEND), 32 * 1024);
        attach(new OutputStreamWriter(bytes, StandardCharsets.UTF_8.newEncoder()));
    }

    final void suspend() throws IOException {
        detach();
        bytes = null;
    }

    final void abandon() {
        try {
            if (bytes != null) {
                bytes.close();
            }
        } catch (IOException e) {
            // The file is about to be deleted, because of a failure that matters more.
        }
    }
}
