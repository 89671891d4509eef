package dev.mtt.processor.plan;

import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.Site;
import dev.mtt.processor.ir.Step;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.function.BadRows;
import dev.mtt.runtime.function.Json;
import dev.mtt.runtime.routing.PathRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The flow of an error table, which starts where a rule with ROUTE_TO_TABLE fails. */
final class ErrorRows {
    private static final List<Column> COLUMNS = List.of(
            required("source_table_id", DataType.Simple.STRING),
            required("source_table_path", DataType.Simple.STRING),
            required("original_data", DataType.Simple.STRING),
            required("validation_errors", DataType.Simple.STRING),
            required("create_time", DataType.Simple.TIMESTAMP));

    private ErrorRows() {}

    private static Column required(String name, DataType type) {
        return Column.of(name, type).withNullable(false);
    }

    static Flow flow(Flow input, Trail attempt, String plugin, BlockRules.Parsed rule) {
        Expr failure = ((Step.Attempt) Objects.requireNonNull(attempt.step)).failure();
        Expr keys = Exprs.helper(
                Json.Keys.class,
                "of",
                input.schema().columnNames().stream().map(Exprs::text).toArray(Expr[]::new));
        Expr[] members = Stream.concat(Stream.of(keys), input.values().stream().map(Exprs::unchecked))
                .toArray(Expr[]::new);
        List<Expr> computed = List.of(
                new Expr.PathAt(input.hop()),
                new Expr.PathAt(input.hop()),
                Exprs.call(DataType.Simple.STRING, Json.class, "object", members),
                Exprs.call(DataType.Simple.STRING, BadRows.class, "errors", failure),
                Exprs.call(DataType.Simple.TIMESTAMP, BadRows.class, "now", Expr.Ambient.CONTEXT));
        Route route = input.route();
        Trail trail = attempt.handler();
        List<Expr> values = new ArrayList<>();
        for (Column column : COLUMNS) {
            Expr value = computed.get(values.size());
            Expr.Local local = route.local(column.name(), column.type(), value.javaType());
            trail = trail.then(
                    new Step.Let(local, value, new Site(plugin, rule.position().line(), column.name(), null)));
            values.add(local);
        }
        int hop = route.follow(input.hop(), new PathRule.ErrorTable(rule.errorTable()))
                .orElseThrow();
        TableSchema schema = new TableSchema(route.hops().get(hop), COLUMNS, List.of(), List.of(), List.of(), null);
        return new Flow(
                route,
                trail,
                hop,
                schema,
                values,
                Exprs.constant(RowKind.INSERT),
                null,
                input.passages().then(new Passage(plugin, rule.position(), schema, values, Set.of(), false)),
                true,
                Flow.Health.SOUND);
    }
}
