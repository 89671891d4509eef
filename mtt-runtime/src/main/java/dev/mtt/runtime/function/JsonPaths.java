package dev.mtt.runtime.function;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.mtt.runtime.support.NeverFails;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads any number of simple paths, which are made of names and indexes, in one pass over a document. */
public final class JsonPaths {
    /** Group 1 or 2 or 3 is a name, and group 4 an index. */
    private static final Pattern STEP = Pattern.compile(
            "\\G(?:\\.([^\\s.\\[\\]()*]+)" + "|\\['([^'\"\\\\]+)']|\\[\"([^'\"\\\\]+)\"]|\\[(-?[0-9]{1,9})])");

    /** Stands in for the value of a path that has none, so that each column can apply its own policy. */
    record Unreadable(String reason) {}

    private final Node root = new Node();
    private final Object[] absent;

    private JsonPaths(String[] paths) {
        absent = new Object[paths.length];
        for (int slot = 0; slot < paths.length; slot++) {
            absent[slot] = new Unreadable("The JSON has nothing at " + paths[slot]);
            Node node = root;
            node.slotsWithin.add(slot);
            for (Object step : steps(paths[slot]).orElseThrow()) {
                node = node.child(step);
                node.slotsWithin.add(slot);
            }
            node.slots.add(slot);
            node.needsTree = true;
        }
    }

    /** Each path must be {@linkplain #isSimple simple}. */
    public static JsonPaths of(String... paths) {
        return new JsonPaths(paths);
    }

    public static boolean isSimple(String path) {
        return steps(path).isPresent();
    }

    /** The names and indexes of a simple path. */
    private static Optional<List<Object>> steps(String path) {
        String rest = path.startsWith("$") ? path.substring(1) : path.startsWith("@") ? path : "." + path;
        List<Object> steps = new ArrayList<>();
        Matcher step = STEP.matcher(rest);
        int end = 0;
        while (step.find()) {
            int group = 1;
            while (step.group(group) == null) {
                group++;
            }
            steps.add(group == 4 ? Integer.valueOf(step.group(group)) : step.group(group));
            end = step.end();
        }
        return end == rest.length() ? Optional.of(steps) : Optional.empty();
    }

    /**
     * The value of each path, for {@link JsonValues} to convert. The whole document is read even when every path has
     * been found, since a key may be repeated and the text may be cut off.
     */
    @NeverFails
    public @Nullable Object[] read(String text) {
        @Nullable Object[] found = absent.clone();
        try (JsonParser json = JsonTrees.parser(text)) {
            if (json.nextToken() == null) {
                Arrays.fill(found, new Unreadable("The text is empty, so it is not JSON"));
            } else {
                stream(json, root, found);
            }
        } catch (IOException | NumberFormatException e) {
            String reason = e instanceof JsonProcessingException syntax ? syntax.getOriginalMessage() : e.getMessage();
            Arrays.fill(found, new Unreadable("The text is not valid JSON: " + reason));
        }
        return found;
    }

    private void stream(JsonParser json, Node node, @Nullable Object[] found) throws IOException {
        if (node.needsTree) {
            pick(JsonTrees.read(json), node, found);
        } else if (json.currentToken() == JsonToken.START_OBJECT) {
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                enter(json, node.children.get(name), found);
            }
        } else if (json.currentToken() == JsonToken.START_ARRAY) {
            for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
                enter(json, node.children.get(index), found);
            }
        }
    }

    private void enter(JsonParser json, @Nullable Node node, @Nullable Object[] found) throws IOException {
        if (node == null) {
            json.skipChildren();
            return;
        }
        // A repeated key replaces all that its earlier value gave.
        for (int slot : node.slotsWithin) {
            found[slot] = absent[slot];
        }
        stream(json, node, found);
    }

    private static void pick(@Nullable Object tree, Node node, @Nullable Object[] found) {
        for (int slot : node.slots) {
            found[slot] = tree;
        }
        node.children.forEach((step, child) -> {
            if (tree instanceof Map<?, ?> members && members.containsKey(step)) {
                pick(members.get(step), child, found);
            } else if (tree instanceof List<?> items && step instanceof Integer index) {
                int position = index < 0 ? items.size() + index : index;
                if (position >= 0 && position < items.size()) {
                    pick(items.get(position), child, found);
                }
            }
        });
    }

    /** A place in a document that some path leads to or through. It does not change after construction. */
    private static final class Node {
        final Map<Object, Node> children = new HashMap<>();
        final List<Integer> slots = new ArrayList<>();
        final List<Integer> slotsWithin = new ArrayList<>();

        /** Whether the value here is wanted whole, or is an array that is indexed from its end. */
        boolean needsTree;

        Node child(Object step) {
            needsTree |= step instanceof Integer index && index < 0;
            return children.computeIfAbsent(step, unused -> new Node());
        }
    }
}
