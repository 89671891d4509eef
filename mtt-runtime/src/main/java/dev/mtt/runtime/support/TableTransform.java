package dev.mtt.runtime.support;

import dev.mtt.runtime.BoundTransform;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.TransformException;
import dev.mtt.runtime.function.BadRows;
import dev.mtt.runtime.function.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The base of each generated table class: all that is not the work on a good row. */
public abstract class TableTransform implements BoundTransform {
    /** The step during which a row is handed to the caller, whose exceptions are not the row's. */
    protected static final int EMITTING = -1;

    private final TableSetup setup;
    private volatile @Nullable Failures failures;

    protected TableTransform(TableSetup setup) {
        this.setup = setup;
    }

    /**
     * One line for each step that can fail: its plugin, its line, the attempt that catches it, the input columns that
     * it reads, and the column that it computes, URL-encoded.
     */
    protected String steps() {
        return "";
    }

    protected final JobContext context() {
        return setup.context();
    }

    @Override
    public final List<TableSchema> outputSchemas() {
        return setup.outputs();
    }

    @Override
    public final Map<String, String> copiedColumns(String outputTable) {
        List<Column> inputs = setup.table().schema().columns();
        List<JobModel.Exit> exits = setup.table().exits().stream()
                .filter(exit -> setup.path(exit.hop()).equals(outputTable))
                .toList();
        Map<String, String> copied = new HashMap<>();
        for (int i = 0; !exits.isEmpty() && i < exits.get(0).origins().size(); i++) {
            int position = i;
            int origin = exits.get(0).origins().get(i);
            if (origin >= 0 && exits.stream().allMatch(exit -> exit.origins().get(position) == origin)) {
                copied.put(
                        exits.get(0).schema().columns().get(i).name(),
                        inputs.get(origin).name());
            }
        }
        return copied;
    }

    @Override
    public final Set<String> readColumns() {
        return setup.table().computedWith().stream()
                .map(setup.table().schema().columnNames()::get)
                .collect(Collectors.toSet());
    }

    @Override
    public final void applyAll(Iterable<Row> rows, Consumer<Row> out) {
        context().applyAll(this, rows, out);
    }

    @Override
    public final void reject(String recordText, TransformException failure, Consumer<Row> out) {
        JobModel.Unreadable unreadable = setup.table().unreadable();
        switch (unreadable.action()) {
            case FAIL -> throw failure;
            case SKIP -> skip(failure);
            case ROUTE, ROUTE_WITHOUT_TEXT ->
                out.accept(Row.of(
                        setup.path(unreadable.hop()),
                        RowKind.INSERT,
                        setup.path(0),
                        setup.path(0),
                        Json.text(
                                unreadable.action() == JobModel.Action.ROUTE ? Map.of("record", recordText) : Map.of()),
                        BadRows.errors(failure),
                        BadRows.now(context())));
        }
    }

    protected final void skip(TransformException failure) {
        context().skipped(failure);
    }

    protected final TransformException wrongSize(Row row) {
        return wrongSize(row, setup.table().schema(), setup.job());
    }

    static TransformException wrongSize(Row row, TableSchema schema, JobModel job) {
        return new TransformException(
                "A row of " + row.table() + " has " + row.size() + " values, but " + job.jobFile() + " expects "
                        + schema.columns().size() + ": " + String.join(", ", schema.columnNames())
                        + ". If the table has changed, bind its new schema or rebuild.",
                row,
                null,
                null);
    }

    Failures failures() {
        Failures known = failures;
        if (known == null) {
            known = new Failures(setup, steps());
            failures = known;
        }
        return known;
    }
}
