package dev.mtt.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Where the rows of a run come from. Every table is bound to the job with the columns that it really has. */
public abstract class Source {
    Source() {}

    /**
     * A file, or the files of a folder, each named after its table: {@code shop.orders.csv} or
     * {@code shop.orders.jsonl}. A JSON file of Debezium events may have any name, and hold many tables.
     */
    public static Source files(Path fileOrFolder) {
        return files(fileOrFolder, ReadOptions.defaults());
    }

    public static Source files(Path fileOrFolder, ReadOptions options) {
        return new FileSource(fileOrFolder, null, options);
    }

    /** One file that is not named after its table. */
    public static Source file(Path file, String table, ReadOptions options) {
        return new FileSource(file, table, options);
    }

    /** Debezium's JSON events, one on each line, with or without schemas. {@code name} is for messages. */
    public static Source debezium(InputStream events, String name) {
        return new Source() {
            @Override
            void read(Intake intake) throws IOException {
                try {
                    new DebeziumInput(intake, name).read(new Lines(name, Texts.decode(events, StandardCharsets.UTF_8)));
                } catch (java.nio.charset.CharacterCodingException e) {
                    throw new SyncException(name + ": The events are not UTF-8 text.", e);
                }
            }
        };
    }

    /** The format of the input, or of its first file; CSV for a database. */
    public Format format() throws IOException {
        return Format.DEBEZIUM;
    }

    abstract void read(Intake intake) throws IOException;
}
