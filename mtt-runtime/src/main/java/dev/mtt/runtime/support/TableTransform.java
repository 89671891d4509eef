package dev.mtt.runtime.support;

import dev.mtt.runtime.BoundTransform;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.TransformException;
import dev.mtt.runtime.function.BadRows;
import dev.mtt.runtime.function.Json;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The base of each generated table class: all that is not the work on a good row. */
public abstract class TableTransform implements BoundTransform {
    /** The step during which a row is handed to the caller, whose exceptions are not the row's. */
    protected static final int EMITTING = -1;

    private final TableSetup setup;
    private volatile @Nullable List<Site> sites;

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

    private record Site(
            String plugin,
            String line,
            int attempt,
            List<Integer> inputs,
            @Nullable String column) {
        static Site parse(String text) {
            String[] parts = text.split("\\|", -1);
            return new Site(
                    parts[0],
                    parts[1],
                    parts[2].isEmpty() ? -1 : Integer.parseInt(parts[2]),
                    Stream.of(parts[3].split(",", -1))
                            .filter(part -> !part.isEmpty())
                            .map(Integer::valueOf)
                            .toList(),
                    parts[4].isEmpty() ? null : URLDecoder.decode(parts[4], StandardCharsets.UTF_8));
        }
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

    /** The error of a row whose step threw. What is not the row's fault is thrown on as it is. */
    protected final TransformException failure(int step, Row row, Throwable thrown) {
        return describe(siteOf(step, thrown), row, thrown, true);
    }

    /** Likewise, for an attempt. The error of a step that is not the attempt's own is thrown on. */
    protected final TransformException caught(int attempt, int step, Row row, Throwable thrown) {
        Site site = siteOf(step, thrown);
        if (site.attempt() != attempt) {
            TableTransform.<RuntimeException>rethrow(thrown);
        }
        return describe(site, row, thrown, false);
    }

    private Site siteOf(int step, Throwable thrown) {
        // A regex can overflow the stack on one long value, and the next row is none the worse.
        if (step == EMITTING || (thrown instanceof Error && !(thrown instanceof StackOverflowError))) {
            TableTransform.<RuntimeException>rethrow(thrown);
        }
        List<Site> known = sites;
        if (known == null) {
            known = steps().lines().map(Site::parse).toList();
            sites = known;
        }
        return known.get(step);
    }

    private TransformException describe(Site site, Row row, Throwable thrown, boolean withStackTrace) {
        String column = site.column();
        String reason = thrown instanceof StackOverflowError
                ? "the value is too long or too deeply nested"
                : thrown.getMessage() == null ? thrown.toString() : thrown.getMessage();
        if (thrown instanceof ClassCastException
                || thrown instanceof ArrayStoreException
                || thrown instanceof IndexOutOfBoundsException) {
            List<Column> columns = setup.table().schema().columns();
            for (int input : site.inputs()) {
                Object value = row.get(input);
                DataType type = columns.get(input).type();
                if (value != null && !type.accepts(value)) {
                    column = columns.get(input).name();
                    reason = type.javaClass().isInstance(value)
                            ? "the value's content does not fit the type " + type
                            : "expected " + type + " (" + type.javaClass().getTypeName() + "), but the value is a "
                                    + value.getClass().getTypeName();
                    break;
                }
            }
        }
        String message = setup.job().jobFile() + ":" + site.line() + ": " + site.plugin() + " failed on table "
                + row.table() + (column == null ? "" : ", column \"" + column + "\"") + ": " + reason;
        return new TransformException(message, row, column, thrown, withStackTrace);
    }

    @SuppressWarnings("unchecked") // Even a checked exception that the caller's consumer smuggled out stays untouched.
    private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
