package dev.mtt.processor.write;

import com.palantir.javapoet.CodeBlock;
import java.util.HexFormat;
import java.util.Locale;

/** Users' text as it may stand in Java source. The source is pure ASCII, so that no encoding can spoil it. */
final class JavaText {
    /** A class file holds a constant of at most 65,535 bytes, at up to three for each character. */
    private static final int LONGEST_CONSTANT = 20_000;

    private static final int LONGEST_NAME = 60;

    private JavaText() {}

    /** An expression for a string of any length. */
    static CodeBlock string(String text) {
        if (text.length() <= LONGEST_CONSTANT) {
            return CodeBlock.of("$L", quoted(text));
        }
        CodeBlock.Builder parts = CodeBlock.builder().add("$T.join(\"\"$>$>", String.class);
        for (int from = 0; from < text.length(); from += LONGEST_CONSTANT) {
            parts.add(",\n$L", quoted(text.substring(from, Math.min(text.length(), from + LONGEST_CONSTANT))));
        }
        return parts.add(")$<$<").build();
    }

    static boolean isConstant(String text) {
        return text.length() <= LONGEST_CONSTANT;
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"', '\\' -> quoted.append('\\').append(c);
                case '\n' -> quoted.append("\\n");
                case '\r' -> quoted.append("\\r");
                default -> {
                    if (c >= ' ' && c <= '~') {
                        quoted.append(c);
                    } else {
                        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
                    }
                }
            }
        }
        return quoted.append('"').toString();
    }

    /** Text for a line comment or for Javadoc: nothing in it ends the comment, escapes, or starts a tag. */
    static String comment(String text) {
        return text.substring(0, Math.min(text.length(), 200)).replaceAll("[^ -~]|[\\\\*@<>&{}]", "?");
    }

    /** The words of a name, each with a capital: {@code shop.order_items} gives {@code ShopOrderItems}. */
    static String upperCamel(String text) {
        StringBuilder name = new StringBuilder();
        for (String word : text.split("[^A-Za-z0-9]+", -1)) {
            if (!word.isEmpty()) {
                boolean isCapitals = word.equals(word.toUpperCase(Locale.ROOT));
                name.append(Character.toUpperCase(word.charAt(0)))
                        .append(isCapitals ? word.substring(1).toLowerCase(Locale.ROOT) : word.substring(1));
            }
        }
        return name.substring(0, Math.min(name.length(), LONGEST_NAME));
    }

    static String lowerCamel(String text) {
        String name = upperCamel(text);
        return name.isEmpty() || Character.isDigit(name.charAt(0))
                ? "value" + name
                : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
