package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** A context on the shared broker, with an input and an output topic of four partitions. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class TopicTestSupport {
    final Broker broker = Broker.shared();
    final CamelContext context = new DefaultCamelContext();
    final String name = Broker.name("pipeline");
    String in;
    String out;

    @BeforeEach
    void createTopics() throws Exception {
        in = broker.topic(4);
        out = broker.topic(4);
        kafka().setBrokers(broker.address);
    }

    @AfterEach
    void stopCamel() {
        context.stop();
    }

    KafkaConfiguration kafka() {
        return context.getComponent("kafka", KafkaComponent.class).getConfiguration();
    }

    /** Fills in NAME, IN and OUT. */
    String fill(String text) {
        return text.replaceAll("\\bNAME\\b", name).replaceAll("\\bIN\\b", in).replaceAll("\\bOUT\\b", out);
    }

    /** The pipeline, with the test's name unless it is a mapping on one line. */
    String named(String yaml) {
        String mapping = yaml.startsWith("[") || yaml.startsWith("-") ? "pipeline:\n" + yaml.indent(2) : yaml;
        return fill(mapping.startsWith("{") ? mapping : "name: NAME\n" + mapping);
    }

    /** Starts the text as a route file. */
    void startFile(String yaml) throws Exception {
        PluginHelper.getRoutesLoader(context)
                .loadRoutes(ResourceHelper.fromString(name + ".transform.yaml", named(yaml)));
        context.start();
    }

    void start(LambdaRouteBuilder routes) throws Exception {
        RouteBuilder.addRoutes(context, routes);
        context.start();
    }

    RouteDefinition fromInput(RouteBuilder routes) {
        return routes.from("transform-topic:" + in).routeId(name);
    }

    /** The command on the broker, with a session so short that its successor need not wait long for the partitions. */
    Child toKill(Path folder, List<String> pipeline, String... more) throws IOException {
        List<String> arguments = new ArrayList<>(pipeline);
        arguments.addAll(List.of(
                "--kafka",
                broker.address,
                "--kafka-option",
                "session.timeout.ms=2000",
                "--kafka-option",
                "heartbeat.interval.ms=200"));
        arguments.addAll(List.of(more));
        return new Child(folder, arguments.toArray(String[]::new));
    }

    /** Waits until the route has stopped itself, and gives the reason. */
    String awaitFailure() {
        Child.soon()
                .until(() -> context.getRouteController().getRouteStatus(name).isStopped()
                        && context.getRoute(name).getLastError() != null);
        return context.getRoute(name).getLastError().getException().getMessage();
    }

    static List<String> headers(ConsumerRecord<?, ?> record) {
        return Stream.of(record.headers().toArray())
                .map(header -> header.key() + "=" + text(header.value()))
                .toList();
    }

    /** Every byte as one character. */
    static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, ISO_8859_1);
    }

    static List<Header> headers(String... namesAndValues) {
        List<Header> headers = new ArrayList<>();
        for (int index = 0; index < namesAndValues.length; index += 2) {
            String value = namesAndValues[index + 1];
            headers.add(new RecordHeader(namesAndValues[index], value == null ? null : value.getBytes(ISO_8859_1)));
        }
        return headers;
    }
}
