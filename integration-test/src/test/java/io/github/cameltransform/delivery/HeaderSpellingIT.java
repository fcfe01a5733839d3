package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.route.Transform;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.junit.jupiter.api.Test;

/** Camel 4.22's header map gives some names a spelling of its own. */
class HeaderSpellingIT {
    @Test
    void contentTypeIsReadAndWrittenOnceAsItCame() throws Exception {
        Broker broker = Broker.shared();
        String input = broker.topic(1);
        String output = broker.topic(1);
        ProducerRecord<byte[], byte[]> sent = new ProducerRecord<>(input, "{}".getBytes(UTF_8));
        sent.headers().add("content-type", "application/json".getBytes(UTF_8));
        broker.send(Stream.of(sent));

        try (CamelContext context = new DefaultCamelContext()) {
            context.getComponent("kafka", KafkaComponent.class)
                    .getConfiguration()
                    .setBrokers(broker.address);
            RouteBuilder.addRoutes(
                    context,
                    routes -> routes.from("transform-topic:" + input)
                            .process(Transform.compute(Transform.field("value.headers", "properties"))
                                    .processor(context))
                            .to("transform-topic:" + output)
                            // This moves the headers into a message of Camel's own.
                            .setBody(routes.constant("replaced"))
                            .to("transform-topic:" + output));
            context.start();
            Child.soon().until(() -> broker.size(output) == 2);
        }

        // Each to() has a producer of its own, and either may be the first to send.
        assertThat(broker.values(output))
                .containsExactlyInAnyOrder("{\"headers\":{\"content-type\":\"application/json\"}}", "replaced");
        for (ConsumerRecord<byte[], byte[]> written : broker.read(output)) {
            assertThat(written.headers()).extracting(Header::key).containsExactly("content-type");
        }
    }
}
