package io.github.cameltransform.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameltransform.delivery.Broker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.impl.DefaultCamelContext;

/** A file of JSON Lines to a topic: the route template, against Camel's splitter, Jackson and camel-kafka. */
final class TemplateBenchmark {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private TemplateBenchmark() {}

    static String run() throws Exception {
        try (Broker broker = new Broker();
                CamelContext context = new DefaultCamelContext()) {
            Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target/benchmark")), "files");
            String topic = broker.topic(4);
            context.getComponent("kafka", KafkaComponent.class)
                    .getConfiguration()
                    .setBrokers(broker.address);
            context.getRegistry().bind("pipeline", Workload.COMPUTE.pipeline);
            RouteBuilder routes = new RouteBuilder() {
                @Override
                public void configure() {
                    templatedRoute("transform-file-to-topic")
                            .parameter("input", "file:" + folder.resolve("ours") + "?readLock=none&delay=10")
                            .parameter("output", topic)
                            .parameter("pipeline", "#bean:pipeline");
                    from("file:" + folder.resolve("stock") + "?delay=10")
                            .split(body().tokenize("\n"))
                            .streaming()
                            .stopOnException()
                            .process(exchange -> exchange.getMessage()
                                    .setBody(MAPPER.writeValueAsString(
                                            Workload.COMPUTE.byHand((ObjectNode) MAPPER.readTree(
                                                    exchange.getMessage().getBody(String.class))))))
                            .to("kafka:" + topic + "?lingerMs=0");
                }
            };
            context.addRoutes(routes);
            context.addTemplatedRoutes(routes);
            context.start();
            double ours = 0;
            double stock = 0;
            for (int round = 0; round < 3; round++) {
                ours = Math.max(ours, rate(folder.resolve("ours"), 500_000));
                stock = Math.max(stock, rate(folder.resolve("stock"), 20_000));
            }
            assertThat(broker.size(topic)).isEqualTo(3 * 520_000);
            return String.format(
                    Locale.ROOT,
                    "| records a second | transform-file-to-topic | split, Jackson and camel-kafka | ratio |\n| --- | --- | --- | --- |\n| compute, 500 B | %,.0f | %,.0f | %.1fx |\n",
                    ours,
                    stock,
                    ours / stock);
        }
    }

    /** From when the file is in the folder until the route has moved it away. */
    private static double rate(Path folder, int records) throws Exception {
        Path file = Files.move(
                CommandBenchmark.input(Workload.COMPUTE, records), folder.resolve(System.nanoTime() + ".jsonl"));
        long start = System.nanoTime();
        while (Files.exists(file)) {
            Thread.sleep(10);
        }
        return records * 1e9 / (double) (System.nanoTime() - start);
    }
}
