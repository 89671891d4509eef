package dev.mtt.processor.plan;

import dev.mtt.processor.ir.Expr;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.routing.NameRule;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one source table at one point of the job, along one way through it.
 *
 * @param values the value of each column of the schema
 * @param newColumnNames the renames that a column unknown to the build would have had by now, or null if an explicit
 *     list would have left it out
 * @param passages the rules that the rows have been through
 */
record Flow(
        Route route,
        Trail trail,
        int hop,
        TableSchema schema,
        List<Expr> values,
        Expr kind,
        @Nullable Chain<NameRule> newColumnNames,
        Chain<Passage> passages,
        boolean isErrorRows,
        Health health) {
    /** How far a flow can be trusted after an error, so that one mistake gives one message. */
    enum Health {
        SOUND,
        /** The names of the columns are right, but their types may not be. */
        TYPES_UNKNOWN,
        /** Only the table's name is right. */
        COLUMNS_UNKNOWN
    }

    static Flow of(TableSchema source) {
        List<Expr> inputs = IntStream.range(0, source.columns().size())
                .<Expr>mapToObj(i -> new Expr.Input(
                        i,
                        source.columns().get(i).name(),
                        source.columns().get(i).type()))
                .toList();
        return new Flow(
                new Route(source),
                Trail.start(),
                0,
                source,
                inputs,
                Expr.Ambient.KIND,
                Chain.empty(),
                Chain.empty(),
                false,
                Health.SOUND);
    }

    /** The last rule that changed the names of the columns. */
    Optional<Passage> lastChange() {
        List<Passage> passages = this.passages.toList();
        for (int i = passages.size() - 1; i >= 0; i--) {
            TableSchema before = i == 0 ? route.source() : passages.get(i - 1).schema();
            if (!before.columnNames().equals(passages.get(i).schema().columnNames())) {
                return Optional.of(passages.get(i));
            }
        }
        return Optional.empty();
    }

    Flow with(Health health) {
        return new Flow(route, trail, hop, schema, values, kind, newColumnNames, passages, isErrorRows, health);
    }
}
