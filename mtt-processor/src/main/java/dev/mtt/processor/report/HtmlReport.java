package dev.mtt.processor.report;

import dev.mtt.processor.plan.JobPlan;
import dev.mtt.runtime.function.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The plan report as a page: a fixed template whose script draws the data, always as text. */
final class HtmlReport {
    private HtmlReport() {}

    static String write(JobPlan plan, List<PlanReport.Group> groups) {
        Object[] data = {
            plan.config().file().name(),
            array(plan.blocks(), block -> new Object[] {
                block.stage().plugin(),
                block.stage().line(),
                String.valueOf(block.stage().regex())
            }),
            array(groups, group -> new Object[] {
                array(group.tables(), names ->
                        new Object[] {names.input(), names.outputs().toArray()}),
                story(group.story())
            })
        };
        // With no "<" in it, the data cannot end its script element or start a comment.
        String json = Json.text(data).replace("<", "\\u003c");
        return resource("plan.html")
                .replace("/*style*/", resource("plan.css"))
                .replace("/*script*/", resource("plan.js"))
                .replace("/*data*/", json);
    }

    /** Arrays in the order of the records' components, which plan.js takes apart again. They keep a large page small. */
    private static Object[] story(TableStory story) {
        return new Object[] {
            array(story.columns(), column -> new Object[] {column.name(), column.type()}),
            story.key().toArray(),
            array(story.matches(), match ->
                    new Object[] {match.block(), match.why(), match.lines().toArray()}),
            story.rowsDependOn().toArray(),
            array(story.results(), result -> new Object[] {
                result.isErrorTable(),
                result.key().toArray(),
                array(result.columns(), column -> new Object[] {
                    column.name(),
                    column.type(),
                    column.from().toArray(),
                    column.how(),
                    column.via().toArray()
                })
            })
        };
    }

    private static <T> Object[] array(List<T> items, Function<T, Object> shape) {
        return items.stream().map(shape).toArray();
    }

    private static String resource(String name) {
        try (InputStream content = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(content.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
