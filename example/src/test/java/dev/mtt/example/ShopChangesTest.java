package dev.mtt.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.JobSettings;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShopChangesTest {
    private final Dispatcher job = new ShopChangesDispatcher(
            JobSettings.defaults().withClock(Clock.fixed(Instant.parse("2026-03-01T12:00:00Z"), ZoneOffset.UTC)));

    private List<Row> apply(String table, RowKind kind, Object... values) {
        List<Row> out = new ArrayList<>();
        job.apply(Row.of(table, kind, values), out::add);
        return out;
    }

    @Test
    void masksACustomer() {
        Row masked = apply("shop.customers", RowKind.INSERT, 7L, "Ada", "ada@Example.com", "555-0101")
                .get(0);

        assertThat(masked.table()).isEqualTo("lake.customers");
        assertThat(masked.toArray()).contains("example.com", "555-****").doesNotContain("ada@Example.com");
    }

    @Test
    void mergesTheOrderShards() {
        assertThat(apply("shop.orders_1", RowKind.INSERT, 3L, 7L, "paid", 2, new BigDecimal("9.95")))
                .containsExactly(Row.of(
                        "lake.orders",
                        RowKind.INSERT,
                        3L,
                        7L,
                        "PAID",
                        new BigDecimal("19.90"),
                        LocalDateTime.of(2026, 3, 1, 12, 0),
                        "orders_1"));
    }

    @Test
    void dropsTheAuditLog() {
        assertThat(apply("shop.audit_log", RowKind.INSERT, 1L, "login")).isEmpty();
        assertThat(job.outputSchemas())
                .map(TableSchema::path)
                .containsExactlyInAnyOrder("lake.customers", "lake.orders");
    }
}
