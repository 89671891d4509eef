package dev.mtt.processor.config;

import static dev.mtt.processor.config.JobFiles.option;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mtt.processor.diagnostic.Located;
import dev.mtt.runtime.RowKind;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OptionsTest {
    @Test
    void convertsAsSeaTunnelDoes() {
        assertThat(option("\"TRUE\"").flag()).isTrue();
        assertThat(option("\" 12\"").number(0, 20)).isEqualTo(12);
        assertThat(option("delete").choice(RowKind.class)).isEqualTo(RowKind.DELETE);
        assertThat(option("\"a, b\"").names()).extracting(Located::value).containsExactly("a", "b");
        assertThat(option("{ old = 1, new = null }")
                        .object()
                        .require("new", "old")
                        .text())
                .isEqualTo("1");
    }

    @Test
    void dottedKeysJoinTheObjectOfTheirPrefix() {
        Options options = option("{ s.b = 3, s { a = 1, b = 2 } }").object();
        assertThat(options.nested("s").orElseThrow().all())
                .extracting(Option::text)
                .containsExactly("1", "3");
    }

    private static Arguments mistake(String value, Consumer<Option> reader, String message) {
        return Arguments.of(value, reader, message);
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                mistake("[a]", Option::text, "21: [BadOption] x must be a single value."),
                mistake("yes", Option::flag, "21: [BadOption] x must be true or false, not \"yes\"."),
                mistake("1.5", o -> o.number(0, 9), "21: [BadOption] x must be a whole number, not \"1.5\"."),
                mistake("10", o -> o.number(0, 9), "21: [BadOption] x must be at most 9, not 10."),
                mistake("I", o -> o.choice(RowKind.class), "21: [BadOption] x must be one of INSERT, UPDATE_BEFORE,"),
                mistake("\"ab)\"", Option::regex, "23: [BadRegex] x is not a valid regular expression: Unmatched"),
                mistake("{}", Option::items, "21: [BadOption] x must be a list."),
                mistake("[]", Option::names, "21: [BadOption] x must not be empty."),
                mistake("\"\"", Option::name, "21: [BadOption] x must not be empty."),
                mistake("{}", Option::mapping, "21: [BadOption] x must not be empty."),
                mistake("[a, a]", Option::distinctNames, "25: [BadOption] x names \"a\" twice."),
                mistake("a", Option::object, "21: [BadOption] x must be an object, in braces."),
                mistake("[a]", Option::objects, "21: [BadOption] x must be a list of objects"),
                mistake("{}", o -> o.object().require("a"), "17: [MissingOption] x needs the option a."),
                mistake("{}", o -> o.object().either("a", "b"), "17: [MissingOption] x needs a or b."),
                mistake(
                        "{a:1,b:1}",
                        o -> o.object().either("a", "b"),
                        "26: [ConflictingOptions] x takes a or b, not both."),
                mistake(
                        "{nmae:1}",
                        o -> o.object().only("name"),
                        "22: [UnknownOption] x has no option \"nmae\". Did you mean \"name\"?"),
                mistake(
                        "{z:1}",
                        o -> o.object().only("name"),
                        "22: [UnknownOption] x has no option \"z\". It takes: name."));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void namesTheMistakeAndItsPlace(String value, Consumer<Option> reader, String message) {
        assertThatThrownBy(() -> reader.accept(option(value))).hasMessageStartingWith("job.conf:2:" + message);
    }
}
