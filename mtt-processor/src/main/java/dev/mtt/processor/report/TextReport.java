package dev.mtt.processor.report;

import dev.mtt.processor.plan.JobPlan;
import dev.mtt.runtime.routing.Stage;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The plan report as text. */
final class TextReport {
    /** Fewer equal tables than this are each told in full. */
    private static final int FOLDED = 4;

    private final JobPlan plan;
    private final StringBuilder text = new StringBuilder();

    TextReport(JobPlan plan) {
        this.plan = plan;
    }

    String write(List<PlanReport.Group> groups) {
        line(0, "Plan of " + plan.config().file().name());
        groups.stream()
                .flatMap(group -> group.tables().size() >= FOLDED
                        ? Stream.of(group)
                        : group.tables().stream().map(names -> new PlanReport.Group(group.story(), List.of(names))))
                .sorted(Comparator.comparing(group -> group.tables().get(0).input()))
                .forEach(this::group);
        return text.toString();
    }

    private void group(PlanReport.Group group) {
        TableStory story = group.story();
        PlanReport.Names first = group.tables().get(0);
        line(0, "");
        line(0, first.input());
        group.tables().stream()
                .skip(1)
                .forEach(other -> line(
                        1,
                        "likewise " + other.input()
                                + (other.outputs().isEmpty() ? "" : " -> " + String.join(", ", other.outputs()))));
        line(1, "in" + key(story.key()));
        story.columns().forEach(column -> line(2, column.name() + " " + column.type()));
        story.matches().forEach(match -> line(1, match(match)));
        if (!story.rowsDependOn().isEmpty()) {
            line(1, "which rows come out depends on " + names(story, story.rowsDependOn()));
        }
        if (story.results().isEmpty()) {
            line(1, "out: nothing");
        }
        for (int i = 0; i < story.results().size(); i++) {
            TableStory.Result result = story.results().get(i);
            line(
                    1,
                    (result.isErrorTable() ? "bad rows out " : "out ")
                            + first.outputs().get(i)
                            + key(result.key()));
            for (TableStory.Output column : result.columns()) {
                String from = column.from().isEmpty()
                        ? "no column"
                        : (column.how().equals("kept") ? "" : column.how() + " from ") + names(story, column.from());
                line(
                        2,
                        column.name() + " " + column.type() + " <- " + from
                                + (column.via().isEmpty() ? "" : ", by " + String.join(", ", column.via())));
            }
        }
    }

    private String match(TableStory.Match match) {
        Stage stage = plan.blocks().get(match.block()).stage();
        String lines = " at line " + match.lines().stream().map(String::valueOf).collect(Collectors.joining(", "));
        return stage.plugin() + " (line " + stage.line() + "): "
                + switch (match.why()) {
                    case "entry" -> "entry" + lines;
                    case "regex" -> "regex \"" + stage.regex() + "\"" + lines;
                    case "default" -> "the rule for every table";
                    default -> "none, unchanged";
                };
    }

    private static String names(TableStory story, List<Integer> inputs) {
        return inputs.stream().map(input -> story.columns().get(input).name()).collect(Collectors.joining(", "));
    }

    private static String key(List<String> key) {
        return key.isEmpty() ? ", no key" : ", key (" + String.join(", ", key) + ")";
    }

    /** A name with a line break or a terminal's escape in it stays on its line. */
    private void line(int depth, String line) {
        text.append("  ".repeat(depth));
        line.chars()
                .forEach(c -> text.append(
                        Character.isISOControl(c)
                                ? "\\u" + HexFormat.of().toHexDigits((char) c)
                                : String.valueOf((char) c)));
        text.append('\n');
    }
}
