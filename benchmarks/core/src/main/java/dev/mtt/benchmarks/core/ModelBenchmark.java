package dev.mtt.benchmarks.core;

import com.jayway.jsonpath.JsonPath;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mtt.processor.JobRequest;
import dev.mtt.processor.shell.JobLoader;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.JobSettings;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.Transform;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rows a second through LLM and Embedding, on MTT and on SeaTunnel, with default options. The provider is a server in
 * this JVM that takes 20 ms for a request of any size.
 */
public final class ModelBenchmark {
    private static final int LATENCY_MILLIS = 20;
    private static final int DIMENSION = 1_536;
    private static final int ROUNDS = 3;
    private static final int ROWS_ONE_BY_ONE = 50;
    private static final int ROWS_AT_ONCE = 2_000;

    private static final String CHAT =
            "{\"choices\":[{\"message\":{\"role\":\"assistant\",\"content\":\"[\\\"yes\\\"]\"}}]}";
    private static final String VECTOR = new Random(1)
            .doubles(DIMENSION, -0.1, 0.1)
            .mapToObj(number -> Float.toString((float) number))
            .collect(Collectors.joining(",", "[", "]"));

    private ModelBenchmark() {}

    public static void main(String[] args) throws IOException {
        // Otherwise each reply would also wait 40 ms for a delayed ACK.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        ExecutorService threads = Executors.newCachedThreadPool();
        server.setExecutor(threads);
        server.createContext("/LLM", exchange -> answer(exchange, request -> CHAT));
        server.createContext("/Embedding", exchange -> answer(exchange, ModelBenchmark::embeddings));
        server.start();
        try {
            String url = "http://" + server.getAddress().getHostString() + ":"
                    + server.getAddress().getPort();
            System.out.println("| Rows a second | SeaTunnel | MTT apply | MTT applyAll | Ratio |");
            System.out.println("| --- | ---: | ---: | ---: | ---: |");
            compare("LLM", "prompt = \"Is the note polite?\"", url);
            compare("Embedding", "vectorization_fields { vector = note }", url);
        } finally {
            server.stop(0);
            threads.shutdownNow();
        }
    }

    private static void compare(String plugin, String options, String url) {
        String job = "source { FakeSource { schema { table = \"db.t\", fields { id = int, note = string } } } }\n"
                + "transform { " + plugin + " { model_provider = OPENAI, model = m, api_key = \"${KEY}\", api_path = \""
                + url + "/" + plugin + "\", " + options + " } }";
        Dispatcher mtt = JobLoader.load(JobRequest.ofText(job))
                .dispatcher(JobSettings.defaults().withVariables(Map.of("KEY", "unchecked")));
        double seaTunnel = rowsPerSecond(new SeaTunnelJob(job), ROWS_ONE_BY_ONE);
        double atOnce = rowsPerSecond(mtt, ROWS_AT_ONCE);
        // A lambda has the default applyAll, which is a loop over apply.
        double oneByOne = rowsPerSecond((row, out) -> mtt.apply(row, out), ROWS_ONE_BY_ONE);
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f | %.1f | %.0f | %.1f |%n",
                plugin,
                seaTunnel,
                oneByOne,
                atOnce,
                atOnce / seaTunnel);
    }

    /** The median of the rounds that follow one to warm up. */
    private static double rowsPerSecond(Transform job, int count) {
        List<Row> rows = IntStream.range(0, count)
                .mapToObj(i -> Row.of("db.t", RowKind.INSERT, i, "Thank you for sending order " + i + " so soon."))
                .toList();
        double[] rates = new double[1 + ROUNDS];
        for (int round = 0; round < rates.length; round++) {
            LongAdder answered = new LongAdder();
            long start = System.nanoTime();
            job.applyAll(rows, row -> answered.add(row.get(2) == null ? 0 : 1));
            rates[round] = answered.doubleValue() * 1e9 / (double) (System.nanoTime() - start);
        }
        Arrays.sort(rates, 1, rates.length);
        return rates[1 + ROUNDS / 2];
    }

    private static String embeddings(String request) {
        Object input = JsonPath.read(request, "$.input");
        return IntStream.range(0, input instanceof List<?> texts ? texts.size() : 1)
                .mapToObj(i -> "{\"index\":" + i + ",\"embedding\":" + VECTOR + "}")
                .collect(Collectors.joining(",", "{\"data\":[", "]}"));
    }

    private static void answer(HttpExchange exchange, UnaryOperator<String> model) throws IOException {
        try (exchange) {
            String request = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            byte[] reply = model.apply(request).getBytes(StandardCharsets.UTF_8);
            Thread.sleep(LATENCY_MILLIS);
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
