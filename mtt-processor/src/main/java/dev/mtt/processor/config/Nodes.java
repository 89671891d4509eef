package dev.mtt.processor.config;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.mtt.processor.diagnostic.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Makes one value of several, in HOCON's two ways, and text of any value. */
final class Nodes {
    private Nodes() {}

    /** The values of a repeated key: the last wins, but objects that follow one another merge. */
    static Node merged(List<Node> values) {
        int first = values.size() - 1;
        if (first == 0 || !(values.get(first) instanceof Node.Entries)) {
            return values.get(first);
        }
        while (first > 0
                && !((Node.Entries) values.get(first)).afresh()
                && values.get(first - 1) instanceof Node.Entries) {
            first--;
        }
        Node.Entries base = (Node.Entries) values.get(first);
        List<List<Node.Entry>> objects = values.subList(first, values.size()).stream()
                .map(object -> ((Node.Entries) object).entries())
                .toList();
        // As in SeaTunnel, a later object's keys come first, which decides the order of columns.
        Map<String, Node.Entry> ordered = new LinkedHashMap<>();
        for (int i = objects.size() - 1; i >= 0; i--) {
            objects.get(i).forEach(entry -> ordered.putIfAbsent(entry.key(), entry));
        }
        object(objects.stream().flatMap(List::stream).toList(), base.position())
                .entries()
                .forEach(entry -> ordered.put(entry.key(), entry));
        return new Node.Entries(List.copyOf(ordered.values()), base.position(), first > 0 || base.afresh());
    }

    /** An object in which a repeated key keeps its first place. */
    static Node.Entries object(List<Node.Entry> entries, Position position) {
        Map<String, List<Node.Entry>> byKey = entries.stream()
                .collect(Collectors.groupingBy(Node.Entry::key, LinkedHashMap::new, Collectors.toList()));
        return new Node.Entries(byKey.values().stream().map(Nodes::entry).toList(), position);
    }

    private static Node.Entry entry(List<Node.Entry> repeats) {
        Node.Entry last = repeats.get(repeats.size() - 1);
        return repeats.size() == 1
                ? last
                : new Node.Entry(
                        last.key(),
                        last.position(),
                        merged(repeats.stream().map(Node.Entry::value).toList()));
    }

    static String json(Node node) {
        if (node instanceof Node.Scalar scalar) {
            return scalar.kind() == Node.Kind.STRING ? quoted(scalar.text()) : scalar.text();
        }
        StringJoiner json =
                node instanceof Node.Items ? new StringJoiner(",", "[", "]") : new StringJoiner(",", "{", "}");
        if (node instanceof Node.Items list) {
            list.items().forEach(item -> json.add(json(item)));
        } else {
            ((Node.Entries) node).entries().forEach(entry -> json.add(quoted(entry.key()) + ":" + json(entry.value())));
        }
        return json.toString();
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    /** Values side by side: texts and lists are concatenated, and objects merge. */
    static Node joined(List<Node> parts, Position position) {
        if (parts.stream().allMatch(Node.Scalar.class::isInstance)) {
            ScalarBuilder text = new ScalarBuilder();
            parts.forEach(part -> text.append((Node.Scalar) part));
            return text.build(position);
        }
        List<Node> solid = parts.stream()
                .filter(part -> !(part instanceof Node.Scalar gap && gap.text().isBlank()))
                .toList();
        if (solid.stream().allMatch(Node.Entries.class::isInstance)) {
            return merged(solid);
        }
        if (solid.stream().allMatch(Node.Items.class::isInstance)) {
            return new Node.Items(
                    solid.stream()
                            .flatMap(list -> ((Node.Items) list).items().stream())
                            .toList(),
                    position);
        }
        // A variable without a value stands for the whole, and is an error only if the option is read.
        return solid.stream()
                .filter(part -> part instanceof Node.Scalar text
                        && Option.VARIABLE.matcher(text.text()).matches())
                .findFirst()
                .orElseThrow(() -> Scanner.error(
                        position,
                        "This value mixes text, lists or objects. Put a comma or a new line between options,"
                                + " and double quotes around text that has brackets."));
    }
}
