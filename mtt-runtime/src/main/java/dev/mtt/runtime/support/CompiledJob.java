package dev.mtt.runtime.support;

import dev.mtt.runtime.BoundTransform;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.JobSettings;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.Transform;
import dev.mtt.runtime.TransformException;
import dev.mtt.runtime.routing.Unions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The base of each generated dispatcher. */
public abstract class CompiledJob implements Dispatcher {
    /** Table names come from the data, so the memory of undeclared ones is bounded. */
    private static final int REMEMBERED_UNDECLARED = 20_000;

    private final JobModel job;
    private final JobContext context;
    private final TableIndex index;
    private final Map<String, UndeclaredTable> undeclared = new ConcurrentHashMap<>();

    private final Set<String> errorTables = ConcurrentHashMap.newKeySet();

    protected CompiledJob(String model, JobSettings settings) {
        job = ModelText.read(model);
        Fingerprint.requireFresh(getClass(), job.files());
        context = new JobContext(settings);
        index = new TableIndex(
                job.tables().stream().map(table -> table.schema().path()).toList());
        job.tables().forEach(table -> noteErrorTables(table, table.paths()));
    }

    private void noteErrorTables(JobModel.Table table, List<TablePath> paths) {
        for (JobModel.Exit exit : table.exits()) {
            if (exit.isErrorRows()) {
                errorTables.add(paths.get(exit.hop()).toString());
            }
        }
    }

    /** A new instance of the generated class with this number. */
    protected abstract TableTransform create(int plan, TableSetup setup);

    protected final JobContext context() {
        return context;
    }

    /** What the class of the table at this position of {@link #inputSchemas} is made with. */
    protected final TableSetup setup(int number) {
        JobModel.Table table = job.tables().get(number);
        return new TableSetup(
                job,
                context,
                table,
                table.paths(),
                Unions.byPath(table.exits().stream().map(JobModel.Exit::schema).toList()));
    }

    /** The transform of a table, for a job that a switch would serve worse. */
    protected final Transform transformOf(String path) {
        TableIndex.Entry entry = index.find(path);
        if (entry == null) {
            return this::undeclared;
        }
        Transform transform = entry.transform;
        if (transform == null) {
            transform = instantiate(setup(entry.number));
            entry.transform = transform;
        }
        return transform;
    }

    private TableTransform instantiate(TableSetup setup) {
        noteErrorTables(setup.table(), setup.paths());
        return create(setup.table().plan(), setup);
    }

    protected final void undeclared(Row row, Consumer<Row> out) {
        UndeclaredTable table = undeclared.get(row.table());
        if (table == null) {
            table = UndeclaredTable.of(job, TablePath.parse(row.table()));
            if (undeclared.size() < REMEMBERED_UNDECLARED) {
                undeclared.put(row.table(), table);
            }
        }
        Optional<String> obstacle = table.obstacle(job);
        if (obstacle.isPresent()) {
            throw new TransformException(
                    "Table " + row.table() + " was not known when " + job.jobFile() + " was compiled, and "
                            + obstacle.get()
                            + ". Apply its rows to the transform that bind gives for its schema, or declare it and rebuild.",
                    row,
                    null,
                    null);
        }
        table.pass(row, out);
    }

    @Override
    public final BoundTransform bind(TableSchema actual) {
        TableIndex.Entry entry = index.find(actual.path());
        Binder binder = new Binder(job, context, this::instantiate, actual);
        return entry == null ? binder.bindNewTable() : binder.bind(job.tables().get(entry.number));
    }

    @Override
    public final void applyAll(Iterable<Row> rows, Consumer<Row> out) {
        context.applyAll(this, rows, out);
    }

    @Override
    public final List<TableSchema> inputSchemas() {
        return job.tables().stream().map(JobModel.Table::schema).toList();
    }

    @Override
    public final List<TableSchema> outputSchemas() {
        return job.outputs();
    }

    @Override
    public final Set<String> errorTables() {
        return Collections.unmodifiableSet(errorTables);
    }

    @Override
    public final boolean emitsSeveralRows() {
        return job.tables().stream().anyMatch(JobModel.Table::emitsSeveralRows);
    }

    @Override
    public final boolean splitsUpdates() {
        return job.tables().stream().anyMatch(JobModel.Table::splitsUpdates);
    }

    @Override
    public final long skippedRows() {
        return context.skippedRows();
    }
}
