package io.github.cameltransform.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keyed steps behind a topic, in route files and through transform: in a route of the user's. */
class KeyedTopicsIT extends TopicTestSupport {
    private static final String SUMS =
            "{type: aggregate, configuration: {by: value.n % 4, size: 2, fields: [{name: n, function: sum, expression: value.n}]}, input: IN, output: OUT}";

    @TempDir
    Path folder;

    private final List<CamelContext> others = new ArrayList<>();

    @AfterEach
    void stopOthers() {
        others.forEach(CamelContext::stop);
    }

    private String pipeline(String state, String steps) {
        return fill("{name: NAME, state: '" + folder.resolve(state) + "', pipeline: [" + steps + "]}");
    }

    /** Starts an application that reads the topic, and reaches the step as a route file, by transform:, or by a second route. */
    private CamelContext instance(String state, String way) throws Exception {
        CamelContext own = new DefaultCamelContext();
        others.add(own);
        own.getComponent("kafka", KafkaComponent.class).getConfiguration().setBrokers(broker.address);
        own.getRegistry().bind("sums", pipeline(state, SUMS));
        if (way.equals("file")) {
            PluginHelper.getRoutesLoader(own)
                    .loadRoutes(ResourceHelper.fromString("p.transform.yaml", pipeline(state, SUMS)));
        } else {
            RouteBuilder.addRoutes(own, routes -> {
                routes.errorHandler(routes.deadLetterChannel("log:swallowed"));
                fromInput(routes).to(way.equals("transform") ? "transform:bean:sums" : "direct:sums");
                routes.from("direct:sums").to("transform:bean:sums");
            });
        }
        own.start();
        return own;
    }

    private String failureOf(CamelContext instance) {
        Child.soon().until(() -> instance.getRoute(name).getLastError() != null);
        String message = instance.getRoute(name).getLastError().getException().getMessage();
        instance.stop();
        return message;
    }

    private void runUpTo(String state, String way, int from, int to) throws Exception {
        broker.sendNumbers(in, from, to);
        CamelContext instance = instance(state, way);
        broker.awaitCommitted(name, to);
        instance.stop();
    }

    private void rewind() throws Exception {
        broker.admin
                .alterConsumerGroupOffsets(
                        name,
                        broker.ends(in).keySet().stream()
                                .collect(Collectors.toMap(partition -> partition, _ -> new OffsetAndMetadata(0))))
                .all()
                .get();
    }

    private List<Integer> sums() {
        return broker.values(out).stream().map(Broker::number).sorted().toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "transform", "direct"})
    void aLostFolderIsNoticedAndCanBeRebuiltFromTheTopic(String way) throws Exception {
        runUpTo("first", way, 0, 4);
        broker.sendNumbers(in, 4, 8);
        assertThat(failureOf(instance("empty", way)))
                .contains("has been read with another state than", "--to-earliest");
        assertThat(broker.committed(name)).isEqualTo(4);
        rewind();
        runUpTo("empty", way, 8, 8);
        assertThat(sums()).containsExactly(4, 6, 8, 10);
    }

    @Test
    void anOlderCopyIsNoticedAndRecordsThatTheStateHasAreSkipped() throws Exception {
        runUpTo("state", "transform", 0, 4);
        Files.copy(
                folder.resolve("state/state.db"),
                Files.createDirectory(folder.resolve("copy")).resolve("state.db"));
        runUpTo("state", "transform", 4, 5);
        assertThat(failureOf(instance("copy", "transform"))).contains("is older than the offsets of the group");
        rewind();
        runUpTo("copy", "transform", 5, 8);
        assertThat(sums()).containsExactly(4, 4, 6, 8, 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "transform"})
    void aSecondInstanceStopsAndTheFirstGoesOn(String way) throws Exception {
        instance("first", way);
        broker.sendNumbers(in, 0, 4);
        broker.awaitCommitted(name, 4);
        assertThat(failureOf(instance("second", way)))
                .contains("another instance is reading this topic", "only 2 of its 4 partitions");
        broker.sendNumbers(in, 4, 8);
        broker.awaitCommitted(name, 8);
        assertThat(sums()).containsExactly(4, 6, 8, 10);
    }

    @Test
    void aTopicThatIsMadeAnewIsNotTakenForAReplay() throws Exception {
        runUpTo("state", "file", 0, 4);
        broker.admin.deleteTopics(List.of(in)).all().get();
        Child.soon().ignoreExceptions().until(() -> broker.topic(in, 4, Map.of()) != null);
        broker.sendNumbers(in, 4, 8);
        instance("state", "file");
        Child.soon().untilAsserted(() -> assertThat(sums()).containsExactly(4, 6, 8, 10));
    }

    @Test
    void aGroupThatTheOutputRefusesStopsTheRouteAndIsSentWhenThatIsMended() throws Exception {
        out = broker.topic(Broker.name("small"), 1, Map.of("max.message.bytes", "100"));
        broker.sendNumbers(in, 0, 8);
        assertThat(failureOf(instance("state", "file")))
                .contains("a released group stays in the state", "cannot send to the topic " + out);
        out = broker.topic(4);
        runUpTo("state", "file", 8, 8);
        assertThat(sums()).containsExactly(4, 6, 8, 10);
    }

    @Test
    void aFailureLaterInTheRouteUndoesItsRecordAndThoseAfterIt() throws Exception {
        AtomicBoolean fails = new AtomicBoolean(true);
        context.getRegistry()
                .bind(
                        "steps",
                        pipeline(
                                "state",
                                "{type: deduplicate, configuration: {fields: [n]}}, {type: count, configuration: {by: '0'}}"));
        broker.sendNumbers(in, 0, 40);
        broker.sendNumbers(in, 0, 40);
        start(routes -> fromInput(routes)
                .to("transform:bean:steps")
                .process(exchange -> {
                    if (exchange.getMessage().getBody(String.class).contains("25") && fails.getAndSet(false)) {
                        throw new IOException("not now");
                    }
                })
                .to("transform-topic:" + out));
        assertThat(awaitFailure()).contains("not now");
        context.getRouteController().startRoute(name);
        broker.awaitCommitted(name, 80);
        assertThat(broker.values(out))
                .isEqualTo(IntStream.rangeClosed(1, 40)
                        .mapToObj(n -> "{\"count\":" + n + "}")
                        .toList());
    }

    @Test
    void anIdleGroupIsReleasedAndAFailedOneBecomesADeadLetter() throws Exception {
        broker.sendNumbers(in, 0, 2);
        startFile(
                pipeline(
                        "state",
                        SUMS.replace("size: 2", "timeout: 300ms").replace(", output: OUT", "")
                                + ", {type: compute, errors: {on-failure: dead-letter}, output: OUT, configuration: {fields: [{name: value.n, expression: 5 % value.n}]}}"));
        Child.soon().untilAsserted(() -> assertThat(broker.values(out)).containsExactly("{\"n\":0}"));
        assertThat(broker.read(in + "-deadletter"))
                .singleElement()
                .matches(letter ->
                        text(letter.key()).equals("0") && text(letter.value()).equals("{\"n\":0}"));
    }
}
