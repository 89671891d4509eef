package dev.mtt.benchmarks.connect;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

class ChainBenchmarkTest {
    @Test
    void bothSidesGiveTheSameRecord() {
        SourceRecord mtt = new ChainBenchmark().mtt();

        assertThat(mtt).isEqualTo(new ChainBenchmark().stock());
        assertThat(mtt.value().toString())
                .contains("full_name=Customer 1,email=***")
                .doesNotContain("hash");
    }
}
