package dev.mtt.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.runtime.Row;
import dev.mtt.testdatabases.DatabaseServer;
import dev.mtt.testdatabases.MariaDb;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.spi.ToolProvider;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.connect.cli.ConnectStandalone;
import org.apache.kafka.connect.runtime.Connect;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.isolation.PluginClassLoader;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorInfo;
import org.apache.kafka.connect.util.FutureCallback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** MariaDB, Debezium and the transformation in a real Connect worker, writing to a real broker. All on loopback. */
@Tag("external")
@Timeout(180)
class WorkerTest {
    @TempDir
    Path folder;

    private final ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();

    /** A worker leaves its own class loader on the thread that started it. */
    @AfterEach
    void restoreClassLoader() {
        Thread.currentThread().setContextClassLoader(contextLoader);
    }

    @Test
    void maskedChangesReachTheRenamedTopic() throws Exception {
        String address = freeAddress();
        KafkaRaftServer broker = startBroker(address);
        try (MariaDb server = MariaDb.start();
                KafkaConsumer<String, String> consumer = consumer(address)) {
            server.createDatabase("shop");
            server.execute(
                    "shop",
                    Fixtures.resource("shop/tables.sql")
                            + "INSERT INTO customers VALUES ('ada', 'A', '4111', NULL, TRUE);");
            Connect<?> worker = startWorker(address);
            try {
                Map<String, String> connector = Engine.mariaDb(server, ShopJob.class, folder);
                connector.put("name", "shop");
                FutureCallback<Herder.Created<ConnectorInfo>> created = new FutureCallback<>();
                worker.herder().putConnectorConfig("shop", connector, false, created);
                created.get();
                assertThat(worker.herder().plugins().pluginLoader(ApplyJob.class.getName(), null, null))
                        .isInstanceOf(PluginClassLoader.class);

                consumer.assign(List.of(new TopicPartition("live.shop.safe_customers", 0)));
                List<String> records = poll(consumer, 1);
                server.execute("shop", "DELETE FROM customers");
                records.addAll(poll(consumer, 2));

                String key = "{\"email\":\"8c8d357b5e872bbacd45197626bd5759\"";
                String row = key + ",\"name\":\"A\",\"tier\":null,\"active\":1}";
                assertThat(records.get(0))
                        .startsWith(key + "} {\"before\":null,\"after\":" + row)
                        .contains("\"op\":\"r\"");
                assertThat(records.get(1))
                        .startsWith(key + "} {\"before\":" + row + ",\"after\":null")
                        .contains("\"op\":\"d\"");
                assertThat(records.get(2)).isEqualTo(key + "} null");
                assertThat(consumer.listTopics().keySet()).containsExactly("live.shop.safe_customers");
            } finally {
                worker.stop();
            }
        } finally {
            broker.shutdown();
            broker.awaitShutdown();
        }
    }

    private static String freeAddress() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return DatabaseServer.HOST + ":" + socket.getLocalPort();
        }
    }

    private KafkaRaftServer startBroker(String address) throws IOException {
        String controller = freeAddress();
        Properties properties = new Properties();
        properties.putAll(Fixtures.properties(
                "process.roles=broker,controller",
                "node.id=1",
                "listeners=PLAINTEXT://" + address + ",CONTROLLER://" + controller,
                "controller.listener.names=CONTROLLER",
                "controller.quorum.voters=1@" + controller,
                "offsets.topic.replication.factor=1",
                "log.dirs=" + folder.resolve("log")));
        Path file = folder.resolve("broker.properties");
        try (Writer out = Files.newBufferedWriter(file)) {
            properties.store(out, null);
        }
        StorageTool.execute(
                new String[] {"format", "--cluster-id=" + Uuid.randomUuid(), "-c", file.toString()},
                new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
        KafkaRaftServer broker = new KafkaRaftServer(KafkaConfig.fromProps(properties), Time.SYSTEM);
        broker.startup();
        return broker;
    }

    /** A plugin folder as the docs describe it, so that the job is found through the worker's isolating class loader. */
    private Path pluginPath() throws Exception {
        Path plugin = Files.createDirectories(folder.resolve("plugins/shop"));
        // The worker takes the highest version, and the copy on the class path has none.
        Path manifest = Files.writeString(folder.resolve("manifest"), "Implementation-Version: 1.0\n");
        for (Class<?> type : List.of(ApplyJob.class, Row.class, ShopJob.class)) {
            Path classes = Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
            Path jar = plugin.resolve(type.getSimpleName() + ".jar");
            if (Files.isDirectory(classes)) {
                ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "cfm",
                                jar.toString(),
                                manifest.toString(),
                                "-C",
                                classes.toString(),
                                ".");
            } else {
                Files.copy(classes, jar);
            }
        }
        return plugin.getParent();
    }

    private Connect<?> startWorker(String broker) throws Exception {
        return new ConnectStandalone()
                .startConnect(Fixtures.properties(
                        "bootstrap.servers=" + broker,
                        "listeners=http://" + DatabaseServer.HOST + ":0",
                        "plugin.path=" + pluginPath(),
                        "plugin.discovery=service_load",
                        "key.converter=org.apache.kafka.connect.json.JsonConverter",
                        "key.converter.schemas.enable=false",
                        "value.converter=org.apache.kafka.connect.json.JsonConverter",
                        "value.converter.schemas.enable=false",
                        "offset.storage.file.filename=" + folder.resolve("offsets")));
    }

    private static KafkaConsumer<String, String> consumer(String broker) {
        return new KafkaConsumer<>(
                Map.of("bootstrap.servers", broker, "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer());
    }

    private static List<String> poll(KafkaConsumer<String, String> consumer, int count) {
        List<String> records = new ArrayList<>();
        while (records.size() < count) {
            consumer.poll(Duration.ofSeconds(1)).forEach(record -> records.add(record.key() + " " + record.value()));
        }
        return records;
    }
}
