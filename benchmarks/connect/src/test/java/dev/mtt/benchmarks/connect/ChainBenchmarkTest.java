package dev.mtt.benchmarks.connect;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

class ChainBenchmarkTest {
    @Test
    void bothSidesGiveTheSameRecord() {
        SourceRecord mtt = new ChainBenchmark().mtt();
        SourceRecord stock = new ChainBenchmark().stock();

        // Stock transformations forget that the struct is optional, so the records are not equal as a whole.
        assertThat(mtt).hasToString(stock.toString());
        assertThat(mtt.valueSchema().fields()).isEqualTo(stock.valueSchema().fields());
        assertThat(mtt.value().toString())
                .contains("full_name=Customer 1,email=***")
                .doesNotContain("hash");
    }

    @Test
    void bothSidesGiveTheSameNewRowOfAnEvent() {
        String stock = new EnvelopeBenchmark().stockNewRowOnly().value().toString();

        assertThat(((Struct) new EnvelopeBenchmark().mttCreate().value()).get("after"))
                .hasToString(stock);
        assertThat(((Struct) new EnvelopeBenchmark().mttUpdate().value()).get("before"))
                .hasToString(stock);
    }
}
