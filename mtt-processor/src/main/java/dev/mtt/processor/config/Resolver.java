package dev.mtt.processor.config;

import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns syntax into nodes, filling in variables from the file's top level and then from the build. */
final class Resolver {
    /** {@code ${name}} or {@code ${name:default}} inside quotes. A default may hold one level of braces. */
    private static final Pattern QUOTED_VARIABLE =
            Pattern.compile("\\$\\{([^{}:]++)(?::((?:[^{}]++|\\{[^{}]*+})*+))?}");

    private static final Pattern PATH_SEPARATOR = Pattern.compile("->|\\.");

    /** What a value costs besides its text, as its punctuation would if it were written out. */
    private static final int PUNCTUATION = 4;

    private final Map<String, List<Syntax.Field>> definitions;
    private final Map<String, String> variables;
    private final Map<String, List<Node>> resolved = new HashMap<>();
    private final Deque<String> resolving = new ArrayDeque<>();
    private final IdentityHashMap<Node.Entries, Map<String, Node>> indexes = new IdentityHashMap<>();
    private long filledIn;

    Resolver(Syntax.Fields root, Map<String, String> variables) {
        this.definitions = root.fields().stream().collect(Collectors.groupingBy(Syntax.Field::key));
        this.variables = variables;
    }

    /** The value, or nothing if it is an optional variable that is not set. */
    Optional<Node> resolve(Syntax value, int depth) {
        if (value instanceof Syntax.Text text) {
            return Optional.of(expanded(text.scalar(), depth));
        }
        if (value instanceof Syntax.Reference reference) {
            return follow(reference, depth);
        }
        if (value instanceof Syntax.Joined joined) {
            List<Node> parts = resolveAll(joined.parts(), depth);
            return parts.isEmpty() ? Optional.empty() : Optional.of(Nodes.joined(parts, joined.position()));
        }
        if (value instanceof Syntax.Items list) {
            int inner = Parser.deeper(depth, list.position());
            return Optional.of(new Node.Items(resolveAll(list.items(), inner), list.position()));
        }
        Syntax.Fields object = (Syntax.Fields) value;
        return Optional.of(Nodes.object(entries(object, depth), object.position()));
    }

    /** Whether a variable has been read from this top-level key. */
    boolean hasUsed(String key) {
        return resolved.containsKey(key);
    }

    /** An object's entries, with repeated keys kept apart. */
    List<Node.Entry> entries(Syntax.Fields object, int depth) {
        int inner = Parser.deeper(depth, object.position());
        List<Node.Entry> entries = new ArrayList<>();
        for (Syntax.Field field : object.fields()) {
            resolve(field.value(), inner)
                    .ifPresent(node -> entries.add(new Node.Entry(field.key(), field.position(), node)));
        }
        return entries;
    }

    private List<Node> resolveAll(List<Syntax> values, int depth) {
        List<Node> nodes = new ArrayList<>(values.size());
        for (Syntax value : values) {
            resolve(value, depth).ifPresent(nodes::add);
        }
        return nodes;
    }

    private Optional<Node> follow(Syntax.Reference reference, int depth) {
        Position position = reference.position();
        Optional<Node> found = inFile(reference.name(), position, depth);
        String given = variables.get(reference.name());
        if (found.isEmpty() && (given != null || !reference.optional())) {
            String written = "${" + reference.name() + "}";
            found = Optional.of(fromOutside(given == null ? written : given, written, position));
        }
        found.ifPresent(node -> charge(node, position, depth));
        return found;
    }

    private Node.Scalar expanded(Node.Scalar literal, int depth) {
        if (!literal.text().contains("${")) {
            return literal;
        }
        ScalarBuilder result = new ScalarBuilder();
        Matcher variable = QUOTED_VARIABLE.matcher(literal.text());
        int end = 0;
        while (variable.find()) {
            Position position = literal.positionAt(variable.start());
            Node.Scalar value = valueOf(variable, position, depth);
            charge(value, position, depth);
            result.append(literal, end, variable.start());
            result.append(value);
            end = variable.end();
        }
        result.append(literal, end, literal.text().length());
        return result.build(literal.position());
    }

    /** As in SeaTunnel, an empty value gives way to a default. */
    private Node.Scalar valueOf(MatchResult variable, Position position, int depth) {
        String name = variable.group(1);
        String fallback = variable.group(2);
        Predicate<String> counts = value -> fallback == null || !value.isEmpty();
        Optional<Node> own = definesText(name) ? inFile(name, position, depth) : Optional.empty();
        if (own.orElse(null) instanceof Node.Scalar scalar
                && scalar.kind() != Node.Kind.NULL
                && counts.test(scalar.text())) {
            return scalar;
        }
        String text = Optional.ofNullable(variables.get(name))
                .filter(counts)
                .orElse(fallback == null ? variable.group() : fallback.strip());
        return fromOutside(text, variable.group(), position);
    }

    /** A quoted {@code "${source}"} does not mean the section of that name. */
    private boolean definesText(String name) {
        List<Syntax.Field> fields = definitions.get(name);
        return fields == null || !(fields.get(fields.size() - 1).value() instanceof Syntax.Fields);
    }

    private static Node.Scalar fromOutside(String text, String written, Position position) {
        return new Node.Scalar(
                text, written, Node.Kind.STRING, position, List.of(new Node.Anchor(0, position.offset(), false)));
    }

    /** A top-level key of exactly this name, or else a path into one. */
    private Optional<Node> inFile(String name, Position position, int depth) {
        String[] path = definitions.containsKey(name) ? new String[] {name} : PATH_SEPARATOR.split(name, -1);
        Optional<Node> found = topLevel(path[0], position, depth);
        for (int i = 1; i < path.length && found.isPresent(); i++) {
            String key = path[i];
            found = found.get() instanceof Node.Entries object
                    ? Optional.ofNullable(
                            indexes.computeIfAbsent(object, Resolver::index).get(key))
                    : Optional.empty();
        }
        return found;
    }

    private static Map<String, Node> index(Node.Entries object) {
        return object.entries().stream().collect(Collectors.toMap(Node.Entry::key, Node.Entry::value));
    }

    /** A key that refers to itself sees its earlier definitions. */
    private Optional<Node> topLevel(String key, Position position, int depth) {
        if (!definitions.containsKey(key)) {
            return Optional.empty();
        }
        if (resolving.contains(key) && !key.equals(resolving.peek())) {
            throw new JobException("VariableCycle", position, "The variable ${" + key + "} is defined by itself.");
        }
        List<Node> values = resolved.get(key);
        if (values == null) {
            values = new ArrayList<>();
            resolved.put(key, values);
            resolving.push(key);
            for (Syntax.Field field : definitions.get(key)) {
                resolve(field.value(), Parser.deeper(depth, position)).ifPresent(values::add);
            }
            resolving.pop();
        }
        if (values.size() > 1) {
            Node merged = Nodes.merged(values);
            values.clear();
            values.add(merged);
        }
        return values.stream().findFirst();
    }

    /** Holds a value that is filled in to the limits that it would meet if it were written out. */
    private void charge(Node node, Position position, int depth) {
        filledIn += PUNCTUATION;
        if (node instanceof Node.Scalar scalar) {
            filledIn += Math.max(scalar.text().length(), scalar.template().length())
                    + (long) PUNCTUATION * scalar.anchors().size();
        } else if (node instanceof Node.Items list) {
            int inner = Parser.deeper(depth, position);
            for (Node item : list.items()) {
                charge(item, position, inner);
            }
        } else {
            int inner = Parser.deeper(depth, position);
            for (Node.Entry entry : ((Node.Entries) node).entries()) {
                charge(entry.value(), position, inner);
            }
        }
        if (filledIn > Limits.JOB_FILE_BYTES) {
            throw JobFileReader.tooLarge(position, "With its variables filled in, the file");
        }
    }
}
