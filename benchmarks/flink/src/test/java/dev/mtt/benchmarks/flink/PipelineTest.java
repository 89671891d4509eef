package dev.mtt.benchmarks.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.runtime.Row;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.cdc.common.data.RecordData;
import org.apache.flink.cdc.common.event.DataChangeEvent;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PipelineTest {
    @ParameterizedTest
    @EnumSource(names = {"MTT", "FLINK_SQL", "FLINK_CDC"})
    void eachEngineGivesTheSameRows(Pipeline pipeline) throws Exception {
        List<String> rows = pipeline.on(ProjectionTiming.environment().fromSequence(0, 51))
                .map(PipelineTest::text)
                .executeAndCollect(10);

        assertThat(rows)
                .filteredOn(row -> !row.isEmpty())
                .containsExactly("50 ITEM NUMBER 50 100 12.5", "51 ITEM NUMBER 51 102 12.75");
    }

    private static String text(Object value) {
        if (value instanceof DataChangeEvent event) {
            RecordData row = event.after();
            return row.getLong(0) + " " + row.getString(1) + " " + row.getInt(2) + " " + row.getDouble(3);
        }
        if (value instanceof RowData row) {
            return row.getLong(0) + " " + row.getString(1) + " " + row.getInt(2) + " " + row.getDouble(3);
        }
        return value instanceof Row row
                ? Stream.of(row.toArray()).map(String::valueOf).collect(Collectors.joining(" "))
                : "";
    }
}
