package dev.mtt.io;

import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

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
            public Format format() {
                return Format.DEBEZIUM;
            }

            @Override
            void read(Intake intake) throws IOException {
                try {
                    new DebeziumInput(intake, name).read(new Lines(name, Texts.decode(events, StandardCharsets.UTF_8)));
                } catch (CharacterCodingException e) {
                    throw new SyncException(name + ": The events are not UTF-8 text.", e);
                }
            }
        };
    }

    /** All rows of each table that the job declares. */
    public static Source tables(Database database) {
        return new Source() {
            @Override
            void read(Intake intake) throws IOException {
                for (TableSchema table : intake.declared().all()) {
                    database.read(table.tablePath(), database.selectAll(table.tablePath()), intake);
                }
            }
        };
    }

    /** A query whose result is the rows of a table. */
    public record Query(Database database, TablePath table, String sql) {}

    public static Source queries(List<Query> queries) {
        List<Query> copy = List.copyOf(queries);
        return new Source() {
            @Override
            void read(Intake intake) throws IOException {
                for (Query query : copy) {
                    query.database().read(query.table(), query.sql(), intake);
                }
            }
        };
    }

    /** The format of the input, or of its first file. For a database it is CSV. */
    public Format format() throws IOException {
        return Format.CSV;
    }

    abstract void read(Intake intake) throws IOException;
}
