package dev.mtt.processor.schema;

import dev.mtt.processor.config.Node;
import dev.mtt.processor.config.Option;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Wording;
import dev.mtt.runtime.DataType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Reads a column type as a job file declares it, such as {@code map<string, decimal(10, 2)>}. */
public final class TypeGrammar {
    private static final int MOST_DIGITS = 1_000;
    private static final int LONGEST_QUOTED_TYPE = 80;
    private static final Map<String, DataType> SIMPLE = simpleTypes();
    /** What people know from SQL and Java. */
    private static final Map<String, String> HINTS = Map.of(
            "varchar", "string",
            "varchar2", "string",
            "char", "string",
            "text", "string",
            "integer", "int",
            "datetime", "timestamp",
            "numeric", "decimal",
            "bool", "boolean",
            "list", "array");

    private final String text;
    private final Position position;
    private final String owner;
    private int offset;

    private TypeGrammar(String text, Position position, String owner) {
        this.text = text;
        this.position = position;
        this.owner = owner;
    }

    /** Reads an option's value: a type's spelling, or an object for a nested row. */
    public static DataType parse(Option option) {
        if (option.node() instanceof Node.Entries row) {
            if (row.entries().isEmpty() || row.entries().size() > Limits.COLUMNS) {
                throw option.invalid("must have from 1 to " + Limits.COLUMNS + " fields");
            }
            List<DataType.Member> members = new ArrayList<>();
            for (Node.Entry entry : row.entries()) {
                members.add(new DataType.Member(
                        entry.key(), parse(new Option(entry.key(), entry.position(), entry.value()))));
            }
            return new DataType.RowOf(members);
        }
        if (option.node() instanceof Node.Scalar scalar && scalar.kind() == Node.Kind.NULL) {
            return DataType.Simple.NULL;
        }
        DataType simple = SIMPLE.get(option.scalar().text());
        return simple != null
                ? simple
                : new TypeGrammar(option.text(), option.node().position(), " of " + option.key()).whole();
    }

    public static DataType parse(String text, Position position) {
        return new TypeGrammar(text, position, "").whole();
    }

    private DataType whole() {
        DataType type = type(0);
        skipBlanks();
        if (offset < text.length()) {
            throw error("has more text after " + Wording.quoted(type) + ".");
        }
        return type;
    }

    private DataType type(int depth) {
        if (depth > Limits.NESTING) {
            throw error("is nested more than " + Limits.NESTING + " levels deep.");
        }
        if (takes('"')) {
            return closed(type(depth + 1), '"');
        }
        if (takes('{')) {
            return row('}', depth);
        }
        String word = run(c -> Character.isLetterOrDigit(c) || c == '_');
        String keyword = word.toLowerCase(Locale.ROOT);
        return switch (keyword) {
            case "decimal" -> decimal();
            case "array" -> closed(new DataType.ArrayOf(after('<', depth)), '>');
            case "map" -> map(depth);
            case "row" -> {
                expect('<');
                yield row('>', depth);
            }
            default -> Optional.ofNullable(SIMPLE.get(keyword)).orElseThrow(() -> unknown(word));
        };
    }

    private DataType decimal() {
        int precision = takes('(') ? digits() : -1;
        int scale = takes(',') ? digits() : -1;
        if (precision < 1 || scale < 0) {
            throw error("needs a precision from 1 to " + MOST_DIGITS + " and a scale from 0 to " + MOST_DIGITS
                    + ", all in quotes: \"decimal(10, 2)\".");
        }
        return closed(new DataType.Decimal(precision, scale), ')');
    }

    /** A count of digits, or -1 if there is none in range. */
    private int digits() {
        String number = run(c -> c >= '0' && c <= '9');
        int value = number.isEmpty() || number.length() > 9 ? -1 : Integer.parseInt(number);
        return value > MOST_DIGITS ? -1 : value;
    }

    private DataType map(int depth) {
        DataType key = after('<', depth);
        if (!(key instanceof DataType.Simple || key instanceof DataType.Decimal)) {
            throw error("has a map whose key is an array, a map or a row.");
        }
        return closed(new DataType.MapOf(key, after(',', depth)), '>');
    }

    /** Reads {@code {a = int, b: string}}, or {@code row<a int, b string>} as types are printed. */
    private DataType row(char closer, int depth) {
        Map<String, DataType.Member> members = new LinkedHashMap<>();
        do {
            String name = memberName();
            if (!takes('=')) {
                takes(':');
            }
            if (members.put(name, new DataType.Member(name, type(depth + 1))) != null) {
                throw error("has two fields named " + Wording.quoted(name) + ".");
            }
            if (members.size() > Limits.COLUMNS) {
                throw error("has more than " + Limits.COLUMNS + " fields.");
            }
            takes(',');
        } while (!takes(closer));
        return new DataType.RowOf(List.copyOf(members.values()));
    }

    private String memberName() {
        if (takes('"')) {
            int start = offset;
            run(c -> c != '"');
            return closed(text.substring(start, offset), '"');
        }
        String name = run(c -> !Character.isWhitespace(c) && "=:,{}<>\"".indexOf(c) < 0);
        if (name.isEmpty()) {
            throw error("lacks a field's name or a closing bracket.");
        }
        return name;
    }

    private DataType after(char opener, int depth) {
        expect(opener);
        return type(depth + 1);
    }

    private <T> T closed(T result, char closer) {
        expect(closer);
        return result;
    }

    private void expect(char wanted) {
        if (!takes(wanted)) {
            throw error("lacks a " + Wording.quoted(wanted) + "."
                    + (wanted == ',' ? " Put a type that has a comma in quotes." : ""));
        }
    }

    private boolean takes(char wanted) {
        skipBlanks();
        boolean found = offset < text.length() && text.charAt(offset) == wanted;
        offset += found ? 1 : 0;
        return found;
    }

    private String run(IntPredicate accepted) {
        skipBlanks();
        int start = offset;
        while (offset < text.length() && accepted.test(text.charAt(offset))) {
            offset++;
        }
        return text.substring(start, offset);
    }

    private void skipBlanks() {
        while (offset < text.length() && Character.isWhitespace(text.charAt(offset))) {
            offset++;
        }
    }

    private JobException unknown(String word) {
        List<String> names = Stream.concat(Stream.of("decimal", "array", "map"), SIMPLE.keySet().stream())
                .toList();
        String hint = Wording.didYouMean(HINTS.getOrDefault(word.toLowerCase(Locale.ROOT), word), names);
        return error("is not known." + (hint.isEmpty() ? " The types are: " + Wording.listed(names) + "." : hint));
    }

    private JobException error(String complaint) {
        String shown = text.length() > LONGEST_QUOTED_TYPE ? text.substring(0, LONGEST_QUOTED_TYPE) + "..." : text;
        return new JobException("BadType", position, "The type " + Wording.quoted(shown) + owner + " " + complaint);
    }

    private static Map<String, DataType> simpleTypes() {
        Map<String, DataType> types = new LinkedHashMap<>();
        EnumSet.allOf(DataType.Simple.class).forEach(type -> types.put(type.toString(), type));
        types.put("byte", DataType.Simple.TINYINT);
        types.put("short", DataType.Simple.SMALLINT);
        types.put("long", DataType.Simple.BIGINT);
        return types;
    }
}
