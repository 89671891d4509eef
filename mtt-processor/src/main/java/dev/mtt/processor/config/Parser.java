package dev.mtt.processor.config;

import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Parses SeaTunnel's dialect of HOCON, and so JSON too. Unlike stock HOCON, it keeps the order of keys and repeated
 * keys, takes a dot in a key as an ordinary character, and nests at {@code ->}.
 */
final class Parser {
    private static final String QUOTE_IT = " If this is part of a name or value, put that in double quotes.";

    private static final int SHARED_WORDS = 20_000;

    private final Scanner in;
    private final Map<String, String> words = new HashMap<>();

    private Parser(SourceFile file) {
        this.in = new Scanner(file);
    }

    static Syntax.Fields parse(SourceFile file) {
        return new Parser(file).root();
    }

    private Syntax.Fields root() {
        in.skipLines();
        Position start = in.position();
        Syntax.Fields root =
                new Syntax.Fields(elements(start, in.takes("{") ? '}' : Scanner.END, () -> field(0)), start);
        in.skipLines();
        if (in.peek() != Scanner.END) {
            throw Scanner.error(in.position(), "Nothing may follow the brace that closes the file.");
        }
        return root;
    }

    /** Reads elements, separated by commas or line ends, up to and including the closer. */
    private <T> List<T> elements(Position opener, int closer, Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        boolean separated = true;
        in.skipLines();
        while (in.peek() != closer) {
            if (in.peek() == Scanner.END) {
                throw Scanner.error(opener, "This bracket is never closed: a " + (char) closer + " is missing.");
            }
            if (in.peek() == '}' || in.peek() == ']') {
                throw Scanner.error(
                        in.position(),
                        closer == Scanner.END
                                ? "This bracket closes nothing."
                                : "Expected " + (char) closer + " to close the bracket of line " + opener.line() + ".");
            }
            if (!separated) {
                throw Scanner.error(in.position(), "Expected a comma or a new line before this." + QUOTE_IT);
            }
            if (elements.size() == Limits.ENTRIES) {
                throw new JobException("TooLarge", opener, "This has more than " + Limits.ENTRIES + " entries.");
            }
            elements.add(element.get());
            separated = in.skipLines() || in.sees(",");
            in.takes(",");
            in.skipLines();
        }
        if (closer != Scanner.END) {
            in.takes(Character.toString(closer));
        }
        return List.copyOf(elements);
    }

    private Syntax.Field field(int depth) {
        Position start = in.position();
        if (in.sees("include ") && isInclude()) {
            throw new JobException("Include", start, "include is not supported. Put the included text in this file.");
        }
        String key = shared(key());
        if (in.takes("->")) {
            in.blanks();
            Syntax.Field inner = field(deeper(depth, start));
            return new Syntax.Field(key, start, new Syntax.Fields(List.of(inner), inner.position()));
        }
        Position afterKey = in.position();
        in.skipLines();
        if (in.sees("+=")) {
            throw Scanner.error(in.position(), "+= is not supported. Write the whole list.");
        }
        if (!in.sees("{") && !in.takes("=") && !in.takes(":")) {
            throw Scanner.error(afterKey, "Expected =, : or { after the key." + QUOTE_IT);
        }
        in.skipLines();
        return new Syntax.Field(key, start, value(depth));
    }

    private boolean isInclude() {
        return Stream.of("\"", "file(", "url(", "classpath(", "required(").anyMatch(form -> in.sees("include " + form));
    }

    private String key() {
        if (!in.seesText() || in.sees("->")) {
            throw Scanner.error(in.position(), "Expected a key." + QUOTE_IT);
        }
        String first = in.text(true).text();
        StringBuilder rest = new StringBuilder();
        for (String gap = in.blanks(); in.seesText() && !in.sees("->"); gap = in.blanks()) {
            rest.append(gap).append(in.text(true).text());
        }
        return rest.isEmpty() ? first : first + rest;
    }

    private Syntax value(int depth) {
        Position start = in.position();
        if (!seesValue()) {
            throw Scanner.error(start, "Expected a value." + QUOTE_IT);
        }
        List<Syntax> parts = new ArrayList<>();
        while (seesValue()) {
            if (parts.size() >= Limits.ENTRIES) {
                throw new JobException("TooLarge", start, "This value has too many words. Put it in quotes.");
            }
            parts.add(part(depth));
            Position gapStart = in.position();
            String gap = in.blanks();
            if (!gap.isEmpty() && seesValue()) {
                parts.add(new Syntax.Text(new Node.Scalar(gap, gap, Node.Kind.STRING, gapStart)));
            }
        }
        return parts.size() == 1 ? parts.get(0) : new Syntax.Joined(parts, start);
    }

    private boolean seesValue() {
        return in.seesText() || in.sees("{") || in.sees("[") || in.sees("${");
    }

    private Syntax part(int depth) {
        Position start = in.position();
        if (in.takes("{")) {
            int inner = deeper(depth, start);
            return new Syntax.Fields(elements(start, '}', () -> field(inner)), start);
        }
        if (in.takes("[")) {
            int inner = deeper(depth, start);
            return new Syntax.Items(elements(start, ']', () -> value(inner)), start);
        }
        return in.takes("${") ? reference(start) : new Syntax.Text(shared(in.text(false)));
    }

    private Node.Scalar shared(Node.Scalar scalar) {
        return new Node.Scalar(
                shared(scalar.text()), shared(scalar.template()), scalar.kind(), scalar.position(), scalar.anchors());
    }

    /** A large job repeats a few names and types a million times, and their copies would fill half of the heap. */
    private String shared(String word) {
        return words.size() < SHARED_WORDS
                ? words.computeIfAbsent(word, first -> first)
                : words.getOrDefault(word, word);
    }

    private Syntax reference(Position start) {
        boolean optional = in.takes("?");
        StringBuilder name = new StringBuilder();
        for (in.blanks(); in.seesText(); in.blanks()) {
            name.append(in.text(false).text());
        }
        if (in.sees(":")) {
            throw Scanner.error(start, "A variable with a default must be in quotes: \"${name:default}\".");
        }
        if (name.isEmpty() || !in.takes("}")) {
            throw Scanner.error(start, "Expected a variable's name and } after ${.");
        }
        return new Syntax.Reference(name.toString(), optional, start);
    }

    /** The depth one level in, if that is within the limit. */
    static int deeper(int depth, Position position) {
        if (depth >= Limits.NESTING) {
            throw new JobException("TooDeep", position, "This is nested more than " + Limits.NESTING + " levels deep.");
        }
        return depth + 1;
    }
}
