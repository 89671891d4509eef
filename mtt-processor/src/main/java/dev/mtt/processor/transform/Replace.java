package dev.mtt.processor.transform;

import com.google.auto.service.AutoService;
import dev.mtt.processor.config.Node;
import dev.mtt.processor.config.Option;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.processor.ir.JavaMethod;
import dev.mtt.processor.plan.Field;
import dev.mtt.processor.plan.Rule;
import dev.mtt.processor.plan.TransformType;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.function.BadValueException;
import dev.mtt.runtime.function.Replacer;
import java.util.List;
import java.util.function.UnaryOperator;

/** Replaces text within columns. */
@AutoService(TransformType.class)
public final class Replace implements TransformType {
    @Override
    public String name() {
        return "Replace";
    }

    @Override
    public List<String> options() {
        return List.of("replace_field", "replace_fields", "pattern", "replacement", "is_regex", "replace_first");
    }

    @Override
    public Reach reach() {
        return Reach.VALUES;
    }

    @Override
    public Rule parse(Options options, Scope scope) {
        Option fields = options.either("replace_field", "replace_fields");
        // One column's name may hold a comma, at which a list would be cut.
        List<Located<String>> names = fields.key().equals("replace_field") && fields.node() instanceof Node.Scalar
                ? List.of(fields.located())
                : fields.distinctNames();
        Option pattern = options.require("pattern");
        Option replacement = options.require("replacement");
        boolean firstOnly = options.flag("replace_first", false);
        UnaryOperator<Expr> replace = options.flag("is_regex", false)
                ? byRegex(pattern, replacement, firstOnly)
                : byText(pattern.text(), replacement.text());
        return table -> {
            for (Located<String> name : names) {
                Field field = table.field(name);
                Column column = field.type() == DataType.Simple.STRING
                        ? field.column()
                        : Column.of(name.value(), DataType.Simple.STRING)
                                .withNullable(field.column().nullable());
                table.put(column, replace.apply(Exprs.asText(field.value())));
            }
        };
    }

    private static UnaryOperator<Expr> byText(String target, String replacement) {
        return text -> Exprs.call(
                DataType.Simple.STRING, Replacer.class, "plain", text, Exprs.text(target), Exprs.text(replacement));
    }

    private static UnaryOperator<Expr> byRegex(Option pattern, Option replacement, boolean firstOnly) {
        String regex = pattern.regex().pattern();
        String template = replacement.textKeeping(name -> regex.contains("(?<" + name + ">"));
        try {
            Replacer.of(regex, template);
        } catch (BadValueException e) {
            throw new JobException(
                    "BadReplacement", replacement.node().position(), "In Replace, " + e.getMessage() + ".");
        }
        Expr replacer = new Expr.Call(
                JavaMethod.of(Replacer.class, "of", String.class, String.class),
                List.of(Exprs.text(regex), Exprs.text(template)),
                null);
        return text -> Exprs.call(DataType.Simple.STRING, Replacer.class, firstOnly ? "first" : "all", replacer, text);
    }
}
