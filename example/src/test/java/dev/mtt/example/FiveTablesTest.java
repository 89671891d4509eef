package dev.mtt.example;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FiveTablesTest {
    @Test
    void eachTableGetsItsOwnRule() {
        assertThat(new FiveTablesDispatcher().outputSchemas())
                .map(table -> table.path() + " " + table.columnNames())
                .containsExactly(
                        "test.abc [id, name, age, name1]",
                        "test.abcd [id, name, age, name1]",
                        "test.xyz [id, name, age, name2]",
                        "test.xyzxyz [id, name, age, name3]",
                        "test.www [id, name, age]");
    }
}
