package dev.mtt.processor.transform;

import com.google.auto.service.AutoService;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.JavaMethod;
import dev.mtt.processor.plan.Field;
import dev.mtt.processor.plan.Rule;
import dev.mtt.processor.plan.TransformType;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.function.Regex;
import java.util.List;

/** Cuts one column's text into several columns. */
@AutoService(TransformType.class)
public final class Split implements TransformType {
    private static final DataType PARTS = new DataType.ArrayOf(DataType.Simple.STRING);
    /** The length that SeaTunnel declares, and that sinks may therefore have created. */
    private static final int PART_LENGTH = 200;

    @Override
    public String name() {
        return "Split";
    }

    @Override
    public List<String> options() {
        return List.of("split_field", "separator", "output_fields");
    }

    @Override
    public Rule parse(Options options, Scope scope) {
        Located<String> source = options.require("split_field").located();
        Expr separator = new Expr.Call(
                JavaMethod.of(Regex.class, "of", String.class),
                List.of(Exprs.text(options.require("separator").regex().pattern())),
                null);
        List<Located<String>> outputs = options.require("output_fields").distinctNames();
        return table -> {
            Field field = table.field(source);
            Expr text = Exprs.asText(field.value());
            long length = Math.max(PART_LENGTH, field.column().length());
            Expr parts = table.let(
                    source.value(),
                    Exprs.call(PARTS, Regex.class, "split", separator, text, Exprs.number(outputs.size())));
            for (int i = 0; i < outputs.size(); i++) {
                Column column = Column.of(outputs.get(i).value(), DataType.Simple.STRING);
                table.put(column.withLength(length).withDefaultValue(""), Exprs.element(parts, i));
            }
        };
    }
}
