package dev.mtt.processor.transform;

import com.google.auto.service.AutoService;
import dev.mtt.processor.config.Option;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.plan.Rule;
import dev.mtt.processor.plan.TransformType;
import dev.mtt.runtime.routing.NameRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Renames all columns by rule. */
@AutoService(TransformType.class)
public final class FieldRename implements TransformType {
    @Override
    public String name() {
        return "FieldRename";
    }

    @Override
    public List<String> options() {
        return Stream.concat(NameRules.OPTIONS.stream(), Stream.of("specific")).toList();
    }

    @Override
    public Rule parse(Options options, Scope scope) {
        Map<String, String> specific = new LinkedHashMap<>();
        for (Options entry : options.find("specific").map(Option::objects).orElse(List.of())) {
            entry.only("field_name", "target_name");
            specific.putIfAbsent(
                    entry.require("field_name").text(),
                    entry.require("target_name").name().value());
        }
        NameRule rule = NameRules.parse(options, specific);
        return table -> table.rename(rule);
    }
}
