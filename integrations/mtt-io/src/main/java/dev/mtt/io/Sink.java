package dev.mtt.io;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.TableSchema;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Where the rows of a run go. It is called on one thread, and serves one run. */
@FunctionalInterface
public interface Sink extends Closeable {
    /** One file for each output table. The files appear, replacing older ones, only when the run has succeeded. */
    static Sink folder(Path folder, Format format) {
        return new FolderSink(folder, format);
    }

    /** Gives the receiver of rows in this layout. It can be asked for one table again, and in another layout. */
    Consumer<Row> open(TableSchema table) throws IOException;

    /** Records that an open table was emptied, or gives false if this sink has no way to say so. */
    default boolean truncate(String table) throws IOException {
        return false;
    }

    /** Is called once all input has been read without failure. */
    default void commit() throws IOException {}

    @Override
    default void close() throws IOException {}
}
