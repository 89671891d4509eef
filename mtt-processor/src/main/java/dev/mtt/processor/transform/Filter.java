package dev.mtt.processor.transform;

import com.google.auto.service.AutoService;
import dev.mtt.processor.config.Option;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.plan.Field;
import dev.mtt.processor.plan.Rule;
import dev.mtt.processor.plan.TableBuilder;
import dev.mtt.processor.plan.TransformType;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps or drops columns. */
@AutoService(TransformType.class)
public final class Filter implements TransformType {
    @Override
    public String name() {
        return "Filter";
    }

    @Override
    public List<String> options() {
        return List.of("include_fields", "fields", "exclude_fields");
    }

    @Override
    public Rule parse(Options options, Scope scope) {
        boolean oldName = options.find("include_fields").isEmpty()
                && options.find("fields").isPresent();
        Option list = options.either(oldName ? "fields" : "include_fields", "exclude_fields");
        boolean excludes = list.key().equals("exclude_fields");
        List<Located<String>> names = excludes && list.items().isEmpty() ? List.of() : list.distinctNames();
        if (!excludes) {
            return table -> keep(table, names.stream().map(table::field).toList(), false);
        }
        return table -> {
            Set<String> dropped =
                    names.stream().map(name -> table.field(name).name()).collect(Collectors.toSet());
            keep(
                    table,
                    table.fields().stream()
                            .filter(field -> !dropped.contains(field.name()))
                            .toList(),
                    true);
        };
    }

    private static void keep(TableBuilder table, List<Field> fields, boolean keepsOthers) {
        table.select(fields, fields.stream().collect(Collectors.toMap(Field::name, Field::name)), keepsOthers);
    }
}
