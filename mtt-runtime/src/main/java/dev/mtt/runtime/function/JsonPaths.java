package dev.mtt.runtime.function;

import com.fasterxml.jackson.core.JsonLocation;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads any number of simple paths, which are made of names and indexes, in one pass over a document. */
public final class JsonPaths {
    /** Group 1 or 2 or 3 is a name, and group 4 an index. */
    private static final Pattern STEP = Pattern.compile(
            "\\G(?:\\.([^\\s.\\[\\]()*]+)" + "|\\['([^'\"\\\\]+)']|\\[\"([^'\"\\\\]+)\"]|\\[(-?[0-9]{1,9})])");

    private static final Pattern ADVICE = Pattern.compile(": ");
    private static final int MOST_STEPS = 200;
    private static final int FEW_NAMES = 8;

    /** Stands in for the value of a path that has none, so that each column can apply its own policy. */
    record Unreadable(String reason) {}

    private final Node root;
    private final Object[] absent;

    private JsonPaths(String[] paths) {
        absent = Stream.of(paths)
                .map(path -> new Unreadable("the JSON has nothing at " + path))
                .toArray();
        root = new Node(
                IntStream.range(0, paths.length)
                        .mapToObj(slot -> new Trail(slot, steps(paths[slot]).orElseThrow()))
                        .toList(),
                0);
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
        return end == rest.length() && steps.size() <= MOST_STEPS ? Optional.of(steps) : Optional.empty();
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
                Arrays.fill(found, new Unreadable("the text is empty, so it is not JSON"));
            } else {
                stream(json, root, found);
            }
        } catch (IOException e) {
            Arrays.fill(found, new Unreadable("the text is not valid JSON: " + reason(e)));
        }
        return found;
    }

    /** Jackson's first clause says what it met. The rest is advice on its own settings. */
    private static String reason(IOException e) {
        if (e instanceof JsonProcessingException syntax) {
            JsonLocation at = syntax.getLocation();
            return ADVICE.split(syntax.getOriginalMessage(), 2)[0]
                    + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr());
        }
        return String.valueOf(e.getMessage());
    }

    private void stream(JsonParser json, Node node, @Nullable Object[] found) throws IOException {
        // A repeated key replaces all that its earlier value gave.
        for (int slot : node.slotsBelow) {
            found[slot] = absent[slot];
        }
        if (node.needsTree) {
            pick(JsonTrees.read(json), node, found);
        } else if (json.currentToken() == JsonToken.START_OBJECT) {
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                streamOrSkip(json, node.member(name), found);
            }
        } else if (json.currentToken() == JsonToken.START_ARRAY) {
            for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
                streamOrSkip(json, node.children.get(index), found);
            }
        }
    }

    private void streamOrSkip(JsonParser json, @Nullable Node node, @Nullable Object[] found) throws IOException {
        if (node == null) {
            json.skipChildren();
        } else {
            stream(json, node, found);
        }
    }

    private static void pick(@Nullable Object tree, Node node, @Nullable Object[] found) {
        for (int slot : node.slots) {
            found[slot] = tree;
        }
        if (node.slotsBelow.length > 0) {
            node.children.forEach((step, child) -> pickChild(tree, step, child, found));
        }
    }

    private static void pickChild(@Nullable Object tree, Object step, Node child, @Nullable Object[] found) {
        if (tree instanceof Map<?, ?> members && members.containsKey(step)) {
            pick(members.get(step), child, found);
        } else if (tree instanceof List<?> items && step instanceof Integer index) {
            int position = index < 0 ? items.size() + index : index;
            if (position >= 0 && position < items.size()) {
                pick(items.get(position), child, found);
            }
        }
    }

    private record Trail(int slot, List<Object> steps) {}

    /** A place in a document that some paths lead to or through. */
    private static final class Node {
        final Map<Object, Node> children = new HashMap<>();
        final String[] names;
        final Node[] members;
        final int[] slots;
        final int[] slotsBelow;

        /** Whether the value here is wanted whole, or is an array that is indexed from its end. */
        final boolean needsTree;

        /** The trails all have the same first {@code depth} steps. */
        Node(List<Trail> trails, int depth) {
            List<Trail> longer = trails.stream()
                    .filter(trail -> trail.steps().size() > depth)
                    .toList();
            longer.stream()
                    .collect(Collectors.groupingBy(trail -> trail.steps().get(depth)))
                    .forEach((step, group) -> children.put(step, new Node(group, depth + 1)));
            names = children.keySet().stream().filter(String.class::isInstance).toArray(String[]::new);
            members = Stream.of(names).map(children::get).toArray(Node[]::new);
            slots = trails.stream()
                    .filter(trail -> trail.steps().size() == depth)
                    .mapToInt(Trail::slot)
                    .toArray();
            slotsBelow = longer.stream().mapToInt(Trail::slot).toArray();
            needsTree = slots.length > 0
                    || children.keySet().stream().anyMatch(step -> step instanceof Integer index && index < 0);
        }

        /** A name comes fresh from the parser, and comparing it with a few others costs less than hashing it. */
        @Nullable
        Node member(String name) {
            if (names.length > FEW_NAMES) {
                return children.get(name);
            }
            for (int i = 0; i < names.length; i++) {
                if (names[i].length() == name.length() && names[i].equals(name)) {
                    return members[i];
                }
            }
            return null;
        }
    }
}
