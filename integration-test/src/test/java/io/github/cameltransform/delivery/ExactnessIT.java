package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.LoggingLevel;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.model.RouteDefinition;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExactnessIT extends TopicTestSupport {
    private static final List<String> NAMES = List.of(
            "id",
            "Id",
            "ID",
            "trace",
            "CamelFileName",
            "camelCase",
            "kafka.OVERRIDE_TOPIC",
            "CamelKafkaOverrideTopic",
            "breadcrumbId",
            "größe",
            "");

    private static byte[] bytes(Random random) {
        byte[] bytes = new byte[random.nextInt(6)];
        random.nextBytes(bytes);
        return random.nextInt(5) == 0 ? null : bytes;
    }

    private static String describe(ConsumerRecord<byte[], byte[]> record) {
        return record.timestamp() + " " + Arrays.toString(record.key()) + Arrays.toString(record.value())
                + Arrays.toString(record.headers().toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"untouched", "headers read", "copied", "other thread", "plain map"})
    void recordsPassAsTheyAre(String way) throws Exception {
        Random random = new Random(7);
        long now = System.currentTimeMillis();
        broker.send(IntStream.range(0, 300).mapToObj(n -> {
            List<Header> headers = random.ints(random.nextInt(6), 0, NAMES.size())
                    .<Header>mapToObj(index -> new RecordHeader(NAMES.get(index), bytes(random)))
                    .toList();
            return new ProducerRecord<>(in, n % 4, now - n, bytes(random), bytes(random), headers);
        }));
        start(routes -> {
            RouteDefinition route = fromInput(routes);
            switch (way) {
                case "headers read" -> route.setProperty("seen").language("el", "properties.id");
                case "copied" ->
                    route.multicast().log(LoggingLevel.TRACE, "one").end();
                case "other thread" -> route.threads(1);
                case "plain map" ->
                    route.process(exchange -> exchange.getMessage()
                            .setHeaders(exchange.getMessage().getHeaders()));
                default -> {}
            }
            route.to("transform-topic:" + out);
        });
        broker.awaitCommitted(name, 300);
        assertThat(broker.read(out).stream().map(ExactnessIT::describe))
                .containsExactlyInAnyOrderElementsOf(
                        broker.read(in).stream().map(ExactnessIT::describe).toList());
    }

    @Test
    void aStepChangesOnlyWhatItNames() throws Exception {
        List<Header> headers = headers(
                "a",
                "1",
                "secret",
                "x",
                "a",
                "2",
                "Id",
                "upper",
                "id",
                "lower",
                "none",
                null,
                "raw",
                "\377",
                "SECRET",
                "y",
                "b",
                "old",
                "b",
                "older",
                "camelOne",
                "1",
                "camelTwo",
                "2");
        broker.send(Stream.of(
                new ProducerRecord<>(in, 0, "k".getBytes(UTF_8), "{\"price\":19.90}".getBytes(UTF_8), headers),
                new ProducerRecord<>(in, 0, "k".getBytes(UTF_8), null, headers)));
        startFile("""
                - type: compute
                  input: IN
                  configuration:
                    fields:
                      - {name: value.seen, expression: "properties.Id += properties.id += properties.a += topicName"}
                      - {name: properties.b, expression: "'größe'"}
                      - {name: properties.camelCase, expression: "properties.camelOne + 16"}
                      - {name: properties.camelOne, expression: "'one'"}
                      - {name: messageKey, expression: "key += '!'"}
                - {type: drop-fields, output: OUT, configuration: {fields: [properties.secret, properties.camelTwo]}}
                """);
        broker.awaitCommitted(name, 2);
        List<ConsumerRecord<byte[], byte[]>> records = broker.read(out);
        assertThat(records)
                .extracting(record -> text(record.value()))
                .containsExactly(fill("{\"price\":19.90,\"seen\":\"upperlower2") + in + "\"}", null);
        assertThat(records).allSatisfy(record -> {
            assertThat(text(record.key())).isEqualTo("k!");
            assertThat(headers(record))
                    .containsExactly(
                            "a=1",
                            "a=2",
                            "Id=upper",
                            "id=lower",
                            "none=null",
                            "raw=\377",
                            "b=" + text("größe".getBytes(UTF_8)),
                            "camelOne=one",
                            "camelCase=17");
        });
    }

    @Test
    void anyBodyIsOneRecord() throws Exception {
        start(routes -> routes.from("direct:in").to("transform-topic:" + out + "?partitionKey=1"));
        ProducerTemplate camel = context.createProducerTemplate();
        for (Object body : List.of(
                List.of(),
                List.of(1, 2),
                Map.of("a", 1),
                new ObjectMapper().readTree("{}"),
                17,
                "é",
                new ByteArrayInputStream(new byte[] {'s'}))) {
            camel.sendBodyAndHeader("direct:in", body, "count", 5);
        }
        assertThat(broker.values(out)).containsExactly("[]", "[1,2]", "{\"a\":1}", "{}", "17", "é", "s");
        assertThat(broker.read(out))
                .allMatch(record -> record.partition() == 1 && headers(record).equals(List.of("count=5")));
    }

    @Test
    void aRecordLargerThanTheClientsUsualLimitPasses() throws Exception {
        Map<String, String> large = Map.of("max.message.bytes", "4000000");
        in = broker.topic(Broker.name("large"), 1, large);
        out = broker.topic(Broker.name("large"), 1, large);
        broker.send(in, "x".repeat(3_000_000));
        start(routes -> fromInput(routes).to("transform-topic:" + out));
        broker.awaitCommitted(name, 1);
        assertThat(broker.values(out).get(0)).hasSize(3_000_000);
    }
}
