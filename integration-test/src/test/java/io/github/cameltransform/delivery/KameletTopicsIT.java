package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Kamelets behind transform-topic: keep its guarantees. */
@EnabledIf(value = "hasKamelets", disabledReason = "the run on a newer Camel has no camel-kamelet")
class KameletTopicsIT extends TopicTestSupport {
    private static final long TIME = System.currentTimeMillis() - 60_000;

    @TempDir
    Path folder;

    static boolean hasKamelets() {
        return KameletTopicsIT.class.getResource("/META-INF/services/org/apache/camel/component/kamelet") != null;
    }

    private void runUntilCommitted(LambdaRouteBuilder routes, long offsets) throws Exception {
        try (CamelContext earlier = new DefaultCamelContext()) {
            earlier.getComponent("kafka", KafkaComponent.class)
                    .getConfiguration()
                    .setBrokers(broker.address);
            RouteBuilder.addRoutes(earlier, routes);
            earlier.start();
            broker.awaitCommitted(name, offsets);
        }
    }

    /** With two states, each of which must be known before the first record. */
    private LambdaRouteBuilder sums(String stateOfSums) {
        return routes -> fromInput(routes)
                .to("kamelet:transform-deduplicate-action?fields=n&timeToLive=1ms&state=" + folder.resolve("seen"))
                .kamelet(
                        "transform-aggregate-action?by=RAW(value.n % 2)&field=sum&function=sum&expression=value.n&size=3"
                                + "&output=" + out + "&state=" + folder.resolve(stateOfSums));
    }

    @Test
    void aRecordKeepsItsKeyHeadersAndTime() throws Exception {
        broker.send(Stream.of(
                new ProducerRecord<>(
                        in,
                        0,
                        TIME,
                        "k".getBytes(UTF_8),
                        "{\"p\":19.90,\"card\":1}".getBytes(UTF_8),
                        headers("a", "1", "a", "\u00ff", "none", null, "CamelX", "y")),
                new ProducerRecord<>(in, 0, null, "{\"p\":\"x\"}".getBytes(UTF_8))));
        start(routes -> fromInput(routes)
                .to("kamelet:transform-filter-action?condition=RAW(value.p + 1 > 0)&deadLetters=" + in + "-failed")
                .to("kamelet:transform-drop-fields-action?fields=card")
                .to("transform-topic:" + out));

        broker.awaitCommitted(name, 2);
        assertThat(broker.read(out)).singleElement().satisfies(record -> {
            assertThat(text(record.key()) + text(record.value())).isEqualTo("k{\"p\":19.90}");
            assertThat(record.timestamp()).isEqualTo(TIME);
            assertThat(headers(record)).containsExactly("a=1", "a=\u00ff", "none=null", "CamelX=y");
        });
        assertThat(headers(broker.read(in + "-failed").get(0)))
                .contains("CamelTransformErrorOrigin=topic " + in + ", partition 0, offset 1");
    }

    @Test
    void stateIsSavedWithTheOffsets() throws Exception {
        broker.send(in, "{\"n\":1}", "{\"n\":2}", "{\"n\":3}", "{\"n\":4}");
        runUntilCommitted(sums("sums"), 4);
        broker.send(in, "{\"n\":5}");
        runUntilCommitted(sums("sums"), 5);
        // As after a crash between the save and the commit.
        broker.admin.deleteConsumerGroups(List.of(name)).all().get();
        broker.send(in, "{\"n\":6}");
        start(sums("sums"));

        broker.awaitCommitted(name, 6);
        broker.assertHasResults(out, Set.of("1 {\"sum\":9}", "0 {\"sum\":12}"));
    }

    @Test
    void aLostFolderIsNoticedBeforeAnyRecord() throws Exception {
        broker.send(in, "{\"n\":1}");
        runUntilCommitted(sums("sums"), 1);
        start(sums("empty"));

        assertThat(awaitFailure()).contains("has been read with another state");
    }

    @Test
    void aRecordThatFailsAfterDeduplicateComesAgain() throws Exception {
        AtomicBoolean broken = new AtomicBoolean(true);
        broker.send(in, "{\"n\":1}", "{\"n\":1}");
        start(routes -> fromInput(routes)
                .to("kamelet:transform-deduplicate-action?fields=n&state=" + folder)
                .process(_ -> {
                    if (broken.getAndSet(false)) {
                        throw new IllegalStateException("the sink is away");
                    }
                })
                .to("transform-topic:" + out));
        assertThat(awaitFailure()).contains("the sink is away");
        context.getRouteController().startRoute(name);

        broker.awaitCommitted(name, 2);
        assertThat(broker.values(out)).containsExactly("{\"n\":1}");
    }
}
