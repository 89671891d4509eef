package dev.mtt.runtime.support;

import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.TransformException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a step threw into the error of its row. Generated code calls this class statically because it is loaded
 * only at the first failure: until then the JIT leaves the handlers out, and rows that they would keep alive stay in
 * registers.
 */
public final class Failures {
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

    private final TableSetup setup;
    private final List<Site> sites;

    Failures(TableSetup setup, String steps) {
        this.setup = setup;
        this.sites = steps.lines().map(Site::parse).toList();
    }

    /** The error of a row whose step threw. What is not the row's fault is thrown on as it is. */
    public static TransformException of(TableTransform table, int step, Row row, Throwable thrown) {
        Failures failures = table.failures();
        return failures.describe(failures.siteOf(step, thrown), row, thrown, true);
    }

    /** Likewise, for an attempt. The error of another attempt's step, or one that the row is not to blame for, is thrown on. */
    public static TransformException caught(TableTransform table, int attempt, int step, Row row, Throwable thrown) {
        Failures failures = table.failures();
        Site site = failures.siteOf(step, thrown);
        if (site.attempt() != attempt || !liesWithRow(thrown)) {
            Failures.<RuntimeException>rethrow(thrown);
        }
        return failures.describe(site, row, thrown, false);
    }

    private static boolean liesWithRow(Throwable thrown) {
        return thrown instanceof ServiceException service
                ? service.liesWithRow()
                : !(thrown instanceof CancellationException);
    }

    private Site siteOf(int step, Throwable thrown) {
        // A regex can overflow the stack on one long value, and the next row is none the worse.
        if (step == TableTransform.EMITTING || (thrown instanceof Error && !(thrown instanceof StackOverflowError))) {
            Failures.<RuntimeException>rethrow(thrown);
        }
        return sites.get(step);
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
