package dev.mtt.processor.report;

import dev.mtt.processor.JobCompiler;
import dev.mtt.processor.plan.JobPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a job does to each table. It holds names, types and lines, and never an option's value but a table regex. */
public final class PlanReport {
    /**
     * A table's names.
     *
     * @param outputs one for each result of its story
     */
    public record Names(String input, List<String> outputs) {}

    /** Tables with one story. */
    public record Group(TableStory story, List<Names> tables) {}

    private final JobPlan plan;
    private final List<Group> groups;

    private PlanReport(JobPlan plan) {
        this.plan = plan;
        Map<TableStory, List<Names>> tables = new LinkedHashMap<>();
        plan.tables().stream()
                .sorted(Comparator.comparing(table -> table.schema().path()))
                .forEach(table -> tables.computeIfAbsent(TableStory.of(table, plan), story -> new ArrayList<>())
                        .add(new Names(
                                table.schema().path(),
                                table.outputs().stream()
                                        .map(output -> output.schema().path())
                                        .toList())));
        this.groups = tables.entrySet().stream()
                .map(group -> new Group(group.getKey(), group.getValue()))
                .toList();
    }

    public static PlanReport of(JobPlan plan) {
        return JobCompiler.withDeepStack(() -> new PlanReport(plan));
    }

    public List<Group> groups() {
        return groups;
    }

    /** One fact on a line, in a stable order, so that a review shows what a change did. */
    public String text() {
        return new TextReport(plan).write(groups);
    }

    /** One page that needs no other file and no network. */
    public String html() {
        return HtmlReport.write(plan, groups);
    }
}
