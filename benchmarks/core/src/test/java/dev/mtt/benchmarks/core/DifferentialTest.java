package dev.mtt.benchmarks.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.mtt.processor.JobRequest;
import dev.mtt.processor.shell.JobLoader;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.PrimaryKey;
import org.junit.jupiter.api.Test;

/** Random jobs on MTT and on SeaTunnel 2.3.10. {@code -Ddifferential.jobs=2000} runs more of them. */
class DifferentialTest {
    private static final int JOBS = Integer.getInteger("differential.jobs", 40);
    private static final int ROWS = 50;

    private int comparedRows;

    @Test
    void schemasAndRowsAgree() {
        assertAll(LongStream.range(0, JOBS).mapToObj(seed -> () -> compare(seed)));
        assertThat(comparedRows).as("rows that SeaTunnel could transform").isGreaterThan(JOBS * ROWS * 3 / 4);
    }

    private void compare(long seed) {
        RandomJob job = new RandomJob(seed);
        String context = "seed " + seed + "\n" + job.text() + "\n";
        SeaTunnelJob seaTunnel = new SeaTunnelJob(job.text());
        JobLoader.Loaded loaded = JobLoader.load(JobRequest.ofText(job.text()).withSuppress(List.of("KeyRepeats")));
        assertThat(loaded.problems()).as("%s", context).isEmpty();
        Dispatcher mtt = loaded.dispatcher();
        assertThat(describe(mtt.outputSchemas().get(0)))
                .as("%s", context)
                .isEqualTo(describe(seaTunnel.outputTables().get(0)));
        for (int i = 0; i < ROWS; i++) {
            Row row = job.row();
            List<Row> expected = new ArrayList<>();
            try {
                seaTunnel.apply(row, expected::add);
            } catch (RuntimeException e) {
                // SeaTunnel throws on many a null and evaluates eagerly. MTT differs there by design.
                continue;
            }
            List<Row> actual = new ArrayList<>();
            assertDoesNotThrow(() -> mtt.apply(row, actual::add), context + row);
            assertThat(actual).as("%s%s", context, row).isEqualTo(expected);
            comparedRows++;
        }
    }

    private static String describe(TableSchema table) {
        return table.path()
                + table.columns().stream()
                        .map(column -> column.name() + " " + column.type())
                        .toList()
                + table.primaryKey();
    }

    private static String describe(CatalogTable table) {
        PrimaryKey key = table.getTableSchema().getPrimaryKey();
        return table.getTablePath().toString()
                + table.getTableSchema().getColumns().stream()
                        .map(column -> column.getName() + " "
                                + column.getDataType()
                                        .toString()
                                        .toLowerCase(Locale.ROOT)
                                        .replace(" ", ""))
                        .toList()
                + (key == null ? List.of() : key.getColumnNames());
    }
}
