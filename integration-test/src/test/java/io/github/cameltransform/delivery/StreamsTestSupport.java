package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.kafka.TopicException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.io.TempDir;

/** Runs one pipeline on either engine, each time as a route of a context of its own. */
abstract class StreamsTestSupport extends TopicTestSupport {
    @TempDir
    Path folder;

    /** Runs the pipeline, a mapping, to the end of its input, and gives the failure that stopped it, if one did. */
    String runToEnd(String engine, String yaml) throws Exception {
        try (CamelContext own = new DefaultCamelContext()) {
            own.getComponent("kafka", KafkaComponent.class).getConfiguration().setBrokers(broker.address);
            String text = fill("engine: " + engine + "\n" + yaml)
                    .replace("input: " + in, "input: 'kafka:" + in + "?untilEnd=true'");
            PluginHelper.getRoutesLoader(own).loadRoutes(ResourceHelper.fromString(name + ".transform.yaml", text));
            own.start();
            Route route = own.getRoutes().get(0);
            Child.soon()
                    .until(() -> own.getRouteController()
                            .getRouteStatus(route.getRouteId())
                            .isStopped());
            TopicException failure = ((TopicEndpoint) route.getEndpoint()).failure();
            return failure == null ? "" : failure.getMessage();
        }
    }

    void runOnStreams(String yaml) throws Exception {
        assertThat(runToEnd("kafka-streams", "name: NAME\nstate: " + folder + "\n" + yaml))
                .isEmpty();
    }

    /** All that a reader can see of each record, but for what differs between any two runs. */
    List<String> contents(String topic) {
        return broker.read(topic).stream()
                .map(record -> text(record.key()) + " " + text(record.value()) + " "
                        + headers(record).stream()
                                .sorted(Comparator.comparing(header -> header.split("=", 2)[0]))
                                .map(header -> header.replaceFirst("^(CamelTransformResultId)=.+", "$1"))
                                .toList()
                        + (record.timestamp() < 1_000_000_000 ? " at " + record.timestamp() : ""))
                .toList();
    }

    /**
     * Runs the steps from IN on both engines, with dead letters, and checks that they give the same. That is returned:
     * the results, and then the dead letters, each sorted.
     */
    List<String> onBothEngines(String top, String steps) throws Exception {
        Map<String, List<String>> seen = new HashMap<>();
        for (String engine : List.of("camel", "kafka-streams")) {
            out = broker.topic(2);
            String failed = broker.topic(1);
            String yaml =
                    "name: %s\nstate: memory\nerrors: {on-failure: dead-letter, destination: %s}\n%s\npipeline:\n%s"
                            .formatted(Broker.name("both"), failed, top, steps.indent(2));
            assertThat(runToEnd(engine, yaml)).as(engine).isEmpty();
            seen.put(
                    engine,
                    Stream.of(out, failed)
                            .flatMap(topic -> contents(topic).stream().sorted())
                            .toList());
        }
        assertThat(seen.get("kafka-streams")).containsExactlyElementsOf(seen.get("camel"));
        return seen.get("camel");
    }

    static ProducerRecord<byte[], byte[]> record(
            String topic, int partition, long time, String key, String value, String... headers) {
        return new ProducerRecord<>(
                topic,
                partition,
                time,
                key == null ? null : key.getBytes(ISO_8859_1),
                value == null ? null : value.getBytes(ISO_8859_1),
                headers(headers));
    }
}
