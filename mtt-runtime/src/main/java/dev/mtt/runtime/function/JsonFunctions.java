package dev.mtt.runtime.function;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.mtt.annotations.SqlFunction;
import dev.mtt.runtime.support.NeverFails;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one value out of JSON text, without building a tree. */
public final class JsonFunctions {
    private JsonFunctions() {}

    /** A member's name, or else an element's index. */
    public record Step(@Nullable String name, int index) {}

    /** {@code $} and then any of {@code .name}, {@code ['name']} and {@code [0]}. */
    public record Steps(List<Step> steps) {
        private static final Pattern STEP = Pattern.compile("\\.([^.\\[*]+)|\\['([^']*)']|\\[(\\d{1,9})]");

        public static Steps of(String path) {
            List<Step> steps = new ArrayList<>();
            Matcher step = STEP.matcher(path);
            int at = path.startsWith("$") ? 1 : -1;
            while (at > 0 && step.region(at, path.length()).lookingAt()) {
                String name = step.group(1) != null ? step.group(1) : step.group(2);
                steps.add(new Step(name, name == null ? Integer.parseInt(step.group(3)) : -1));
                at = step.end();
            }
            if (at != path.length()) {
                throw new IllegalArgumentException(
                        "'" + path + "' is not a path. Write $ and then any of .name, ['name'] and [0].");
            }
            return new Steps(List.copyOf(steps));
        }
    }

    /** Gives a scalar as bare text and a container as compact JSON; null for no match, and for text that is not JSON. */
    @SqlFunction("GET_JSON_OBJECT")
    @NeverFails
    public static @Nullable String getJsonObject(String json, Steps path) {
        try (JsonParser parser = Json.FACTORY.createParser(json)) {
            return parser.nextToken() == null ? null : find(parser, path.steps(), 0);
        } catch (IOException notJson) {
            return null;
        }
    }

    /** Reads the whole of the current value, so that a mistake after the match is noticed too. */
    private static @Nullable String find(JsonParser parser, List<Step> steps, int depth) throws IOException {
        if (depth == steps.size()) {
            return text(parser);
        }
        if (!parser.currentToken().isStructStart()) {
            return null;
        }
        Step step = steps.get(depth);
        String found = null;
        for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
            boolean matches = index == step.index();
            if (parser.hasToken(JsonToken.FIELD_NAME)) {
                matches = parser.currentName().equals(step.name());
                parser.nextToken();
            }
            if (matches) {
                found = find(parser, steps, depth + 1);
            } else {
                parser.skipChildren();
            }
        }
        return found;
    }

    private static @Nullable String text(JsonParser parser) throws IOException {
        if (!parser.currentToken().isStructStart()) {
            return parser.hasToken(JsonToken.VALUE_NULL) ? null : parser.getText();
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = Json.FACTORY.createGenerator(text)) {
            do {
                // Numbers keep their spelling, so that none loses digits.
                if (parser.currentToken().isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
            } while (!copy.getOutputContext().inRoot() && parser.nextToken() != null);
        }
        return text.toString();
    }
}
