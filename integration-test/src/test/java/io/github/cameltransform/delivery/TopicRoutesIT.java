package io.github.cameltransform.delivery;

import static io.github.cameltransform.route.Transform.compute;
import static io.github.cameltransform.route.Transform.field;
import static io.github.cameltransform.route.Transform.pipeline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.route.Errors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicRoutesIT extends TopicTestSupport {
    private static final String COPY = "[{type: flatten, input: IN, output: OUT}]";

    @Test
    void flowsFollowEachOtherThroughTopicsThatAreCreated() throws Exception {
        broker.sendNumbers(in, 0, 8);
        startFile("""
                topics:
                  - {name: NAME.middle, creation-mode: create-if-not-exists, partitions: 3, config: {retention.ms: 12345678}}
                  - {name: NAME.large, creation-mode: create-if-not-exists, options: {replication-factor: 1}}
                  - {name: OUT, creation-mode: create-if-not-exists, partitions: 9}
                pipeline:
                  - {type: dispatch, input: IN, output: NAME.middle, configuration: {routes: [{when: "value.n > 5", destination: NAME.large}]}}
                  - {type: compute, output: OUT, configuration: {fields: [{name: value.via, expression: topicName}]}}
                """);
        broker.awaitCommitted(name, 8);
        broker.awaitCommitted(fill("NAME-NAME.middle"), 6);
        assertThat(broker.values(name + ".large")).containsExactlyInAnyOrder("{\"n\":6}", "{\"n\":7}");
        assertThat(broker.values(out)).hasSize(6).allMatch(value -> value.endsWith(fill("\"via\":\"NAME.middle\"}")));
        assertThat(broker.ends(name + ".middle")).hasSize(3);
        assertThat(broker.ends(out)).hasSize(4);
        ConfigResource middle = new ConfigResource(ConfigResource.Type.TOPIC, name + ".middle");
        assertThat(broker.admin
                        .describeConfigs(List.of(middle))
                        .all()
                        .get()
                        .get(middle)
                        .get("retention.ms")
                        .value())
                .isEqualTo("12345678");
    }

    @Test
    void theseTestsRunOnTheCamelThatTheBuildNames() {
        assertThat(context.getVersion()).isEqualTo(System.getProperty("camel.version"));
    }

    @Test
    void theBuilderReadsAndWritesTopics() throws Exception {
        broker.send(in, "{\"n\":1}", "{");
        context.addRoutes(pipeline(name)
                .createTopic(name + "-out", 2)
                .errors(Errors.deadLetter())
                .from(in)
                .step(compute(field("value.n", "value.n + 1")))
                .to(name + "-out")
                .routes());
        context.start();
        broker.awaitCommitted(name, 2);
        assertThat(broker.values(name + "-out")).containsExactly("{\"n\":2}");
        assertThat(broker.values(in + "-deadletter")).containsExactly("{");
    }

    @Test
    void aKafkaUriGivesItsOptionsToTheDeadLettersToo() throws Exception {
        kafka().setBrokers(null);
        broker.send(in, "{}", "{");
        startFile("""
                - type: flatten
                  input: "kafka:IN?brokers=%s&groupId=NAME-own"
                  output: "kafka:OUT?brokers=%1$s"
                  errors: {on-failure: dead-letter}
                """.formatted(broker.address));
        broker.awaitCommitted(name + "-own", 2);
        assertThat(broker.values(out)).containsExactly("{}");
        assertThat(broker.values(in + "-deadletter")).containsExactly("{");
    }

    @Test
    void aPollWhoseLastRecordIsFilteredIsFlushedAndCommitted() throws Exception {
        broker.send(in, "{\"n\":0}", "{\"n\":1}");
        context.getRegistry().bind("even", "[{type: filter, configuration: {condition: 'value.n == 0'}}]");
        start(routes -> fromInput(routes).to("transform:bean:even").to("transform-topic:" + out + "?lingerMs=60000"));
        broker.awaitCommitted(name, 2);
        assertThat(broker.values(out)).containsExactly("{\"n\":0}");
    }

    @Test
    void aTrickleComesOutWithinASecond() throws Exception {
        Semaphore arrived = new Semaphore(0);
        RouteBuilder.addRoutes(
                context, routes -> routes.from("transform-topic:" + out).process(exchange -> arrived.release()));
        startFile(COPY);
        broker.send(in, "{}");
        arrived.acquire();
        List<Long> millis = new ArrayList<>();
        for (int record = 0; record < 5; record++) {
            Thread.sleep(130);
            long start = System.nanoTime();
            broker.send(in, "{}");
            arrived.acquire();
            millis.add((System.nanoTime() - start) / 1_000_000);
        }
        // The middle one, as a busy machine may hold up any single record.
        assertThat(millis.stream().sorted().toList().get(2)).isLessThan(1000);
    }

    @Test
    void onlyCommittedDataIsRead() throws Exception {
        try (KafkaProducer<String, String> writer = new KafkaProducer<>(
                broker.client("transactional.id", name), new StringSerializer(), new StringSerializer())) {
            writer.initTransactions();
            writer.beginTransaction();
            writer.send(new ProducerRecord<>(in, 0, null, "{\"aborted\":1}")).get();
            writer.abortTransaction();
        }
        broker.send(in, "{}");
        startFile(COPY);
        Child.soon().until(() -> broker.size(out) > 0);
        assertThat(broker.values(out)).containsExactly("{}");
    }

    @Test
    void theApplicationsConfigurationIsHonoured() throws Exception {
        broker.send(in, "before");
        List<Object> bodies = new CopyOnWriteArrayList<>();
        kafka().setGroupId(name + "-application");
        kafka().setValueDeserializer("org.apache.kafka.common.serialization.IntegerDeserializer");
        kafka().setValueSerializer("org.apache.kafka.common.serialization.LongSerializer");
        kafka().getAdditionalProperties().put("enable.auto.commit", "true");
        context.getPropertiesComponent().addInitialProperty("camel.component.kafka.auto-offset-reset", "latest");
        start(routes -> fromInput(routes)
                .process(exchange -> bodies.add(exchange.getMessage().getBody()))
                .convertBodyTo(Long.class)
                .to("transform-topic:" + out));
        Child.soon().until(() -> {
            broker.send(in, "\0\0\0\7");
            return broker.size(out) > 0;
        });
        assertThat(bodies).containsOnly(7);
        assertThat(broker.values(out)).containsOnly("\0\0\0\0\0\0\0\7");
        assertThat(broker.shares(name + "-application")).containsExactly(4);
    }

    @Test
    void pipelinesAndUnnamedRoutesNeverShareAGroupByAccident() throws Exception {
        broker.sendNumbers(in, 0, 40);
        List<String> outputs = List.of(broker.topic(1), broker.topic(1));
        for (String output : outputs) {
            try (CamelContext other = new DefaultCamelContext()) {
                String brokers = "?brokers=" + broker.address;
                RouteBuilder.addRoutes(
                        other,
                        routes -> routes.from("transform-topic:" + in + brokers)
                                .to("transform-topic:" + output + brokers));
                other.start();
                Child.soon().until(() -> broker.size(output) == 40);
            }
        }
        kafka().setGroupId(name + "-application");
        startFile(COPY);
        broker.awaitCommitted(name, 40);
    }

    @Test
    void filesWithOneNameDoNotShareAGroup() throws Exception {
        broker.send(in, "{}");
        startFile("{pipeline: [{type: flatten, input: IN, output: OUT}]}");
        broker.awaitCommitted(fill("NAME-to-OUT"), 1);
    }

    @Test
    void untilEndLeavesWhatArrivesLater() throws Exception {
        broker.sendNumbers(in, 0, 4000);
        start(routes -> routes.from("transform-topic:" + in + "?untilEnd=true&maxPollRecords=300")
                .routeId(name)
                .to("transform-topic:" + in));
        Child.soon()
                .until(() -> context.getRouteController().getRouteStatus(name).isStopped());
        assertThat(broker.committed(name)).isEqualTo(4000);
        assertThat(broker.size(in)).isEqualTo(8000);
    }

    @Test
    void orderHoldsWhenSomeRecordsChangeThread() throws Exception {
        broker.sendNumbers(in, 0, 3000);
        start(routes -> fromInput(routes)
                .filter()
                .language("el", "value.n % 101 == 0")
                .delay(1)
                .end()
                .end()
                .to("transform-topic:" + out));
        broker.awaitCommitted(name, 3000);
        assertThat(broker.assertHasAllInOrder(out, 3000)).isZero();
    }

    @Test
    void aProducerThatIsNotCachedStillDelivers() throws Exception {
        broker.sendNumbers(in, 0, 4);
        start(routes -> fromInput(routes).toD("transform-topic:" + out, -1));
        broker.awaitCommitted(name, 4);
        assertThat(broker.assertHasAllInOrder(out, 4)).isZero();
    }

    @Test
    void aFaultDoesNotShowTheSecretBesideIt() {
        assertThatThrownBy(() ->
                        startFile("[{type: flatten, output: OUT, input: 'kafka:IN?grupId=x&sslKeyPassword=hunter2'}]"))
                .hasMessageContaining("sslKeyPassword=***")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aSlowRouteStaysInItsGroupAndStopsCleanly() throws Exception {
        broker.sendNumbers(in, 0, 200);
        start(routes -> routes.from("transform-topic:" + in + "?maxPollIntervalMs=3000&consumersCount=2")
                .routeId(name)
                .process(exchange -> Thread.sleep(40))
                .to("transform-topic:" + out));
        Child.soon().until(() -> broker.size(out) > 10);
        context.getRouteController().stopRoute(name);
        assertThat(broker.committed(name)).isEqualTo(broker.size(out)).isLessThan(200);
        context.getRouteController().startRoute(name);
        broker.awaitCommitted(name, 200);
        assertThat(broker.assertHasAllInOrder(out, 200)).isZero();
    }

    @Test
    void aSuspendedRouteTakesNoRecordsUntilItIsResumed() throws Exception {
        startFile(COPY);
        broker.sendNumbers(in, 0, 4);
        broker.awaitCommitted(name, 4);
        context.getRouteController().suspendRoute(name);
        broker.sendNumbers(in, 4, 8);
        Thread.sleep(500);
        assertThat(broker.size(out)).isEqualTo(4);
        context.getRouteController().resumeRoute(name);
        broker.awaitCommitted(name, 8);
        assertThat(broker.assertHasAllInOrder(out, 8)).isZero();
    }

    @Test
    void anInputIsWaitedForAndNotCreated() throws Exception {
        in = Broker.name("later");
        startFile(COPY);
        assertThat(broker.ends(in)).isEmpty();
        broker.send(broker.topic(in, 1, Map.of()), "{}");
        broker.awaitCommitted(name, 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            [{type: flatten, input: IN, output: absent}]                       ~ the topic absent does not exist
            [{type: flatten, input: "kafka:IN?batching=true", output: OUT}]    ~ batching cannot be set
            [{type: flatten, input: "kafka:IN?grupId=x", output: OUT}]         ~ grupId
            [{type: flatten, input: IN, output: "kafka:a b"}]                  ~ is not a topic
            {topics: [{name: IN, schema: {type: protobuf}}], pipeline: [{type: flatten, input: IN, output: OUT}]} ~ schema cannot be read
            {topics: [{name: x, creation-mode: create-if-not-exists, options: {replication-factor: 3}}], pipeline: [{type: flatten, input: x, output: OUT}]} ~ cannot create the topic x
            """)
    void whatCannotWorkIsRefusedAtTheStart(String yaml, String message) {
        assertThatThrownBy(() -> startFile(yaml)).hasStackTraceContaining(message);
    }
}
