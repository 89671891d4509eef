package dev.mtt.processor.plan;

import com.palantir.javapoet.TypeName;
import dev.mtt.processor.ir.Expr;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.routing.Move;
import dev.mtt.runtime.routing.PathRule;
import dev.mtt.runtime.routing.Stage;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all the flows of one source table share: its names on the way, and the numbering of its locals. */
final class Route {
    private final TableSchema source;
    private final List<TablePath> hops = new ArrayList<>();
    private final List<Move> moves = new ArrayList<>();
    private final List<Trail> deadEnds = new ArrayList<>();
    private final Set<String> columnNames = new LinkedHashSet<>();
    private @Nullable Rejection rejection;
    private int locals;

    Route(TableSchema source) {
        this.source = source;
        hops.add(source.tablePath());
    }

    TableSchema source() {
        return source;
    }

    List<TablePath> hops() {
        return hops;
    }

    List<Move> moves() {
        return moves;
    }

    List<Integer> match(int hop, int stageNumber, Stage stage) {
        List<Integer> rules = stage.select(hops.get(hop).toString());
        moves.add(new Move.Match(hop, stageNumber, rules));
        return rules;
    }

    /** The hop that the rule leads to, or nothing if it drops the table. */
    OptionalInt follow(int hop, PathRule rule) {
        TablePath next = rule.apply(hops.get(hop));
        moves.add(new Move.Follow(hop, rule, next == null));
        if (next == null) {
            return OptionalInt.empty();
        }
        hops.add(next);
        return OptionalInt.of(hops.size() - 1);
    }

    Expr.Local local(String name, @Nullable DataType columnType, TypeName javaType) {
        return new Expr.Local(locals++, name, columnType, javaType);
    }

    /** Where flows ended in a dropped table. What they had to compute until then can still fail a row. */
    List<Trail> deadEnds() {
        return deadEnds;
    }

    /** Every name that a column has had on the way. */
    Set<String> columnNames() {
        return columnNames;
    }

    /**
     * The first rule on the way that does not fail on a bad row.
     *
     * @param errorRows the start of its error table's flow, or null if it skips
     * @param seesInput whether the rule saw the table's columns and values as the source gave them
     */
    record Rejection(@Nullable Flow errorRows, boolean seesInput) {}

    Optional<Rejection> rejection() {
        return Optional.ofNullable(rejection);
    }

    void setRejection(Rejection rejection) {
        this.rejection = rejection;
    }
}
