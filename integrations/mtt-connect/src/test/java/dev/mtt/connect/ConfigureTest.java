package dev.mtt.connect;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Base64;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

class ConfigureTest {
    private static void configure(String... properties) {
        try (ApplyJob<SourceRecord> job = new ApplyJob<>()) {
            job.configure(Fixtures.properties(properties));
        }
    }

    @Test
    void listsTheJobsThatItFinds() {
        assertThatThrownBy(() -> configure("job=com.acme.Missing"))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("dev.mtt.connect.SecretJob");
    }

    @Test
    void readsSecretsFromVariables() {
        assertThatThrownBy(() -> configure("job=dev.mtt.connect.SecretJob"))
                .hasMessageContaining("${MTT_TEST_KEY}")
                .hasMessageContaining("variables.NAME");
        configure(
                "job=dev.mtt.connect.SecretJob",
                "variables.MTT_TEST_KEY=" + Base64.getEncoder().encodeToString(new byte[16]));
    }

    @Test
    void refusesAJobThatMultipliesRows() {
        assertThatThrownBy(() -> Fixtures.job(
                        Fixtures.sql("select * from users lateral view explode(split(tier, ',')) as part")))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("can give several rows for one");
    }

    @Test
    void refusesAnUnknownZone() {
        assertThatThrownBy(() -> configure("time.zone=Mars")).hasMessageContaining("write a zone such as UTC");
    }
}
