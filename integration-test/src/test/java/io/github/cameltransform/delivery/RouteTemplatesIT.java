package io.github.cameltransform.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The route templates on a broker. */
class RouteTemplatesIT extends TopicTestSupport {
    private static final String DOUBLE =
            "- {type: compute, configuration: {fields: [{name: value.n, expression: 'value.n * 2'}]}}";

    @TempDir
    Path folder;

    private void start(CamelContext camel, String template, String... namesAndValues) throws Exception {
        camel.getComponent("kafka", KafkaComponent.class).getConfiguration().setBrokers(broker.address);
        camel.getRegistry().bind("double", DOUBLE);
        RouteBuilder routes = new RouteBuilder() {
            @Override
            public void configure() {
                var route = templatedRoute("transform-" + template);
                for (int index = 0; index < namesAndValues.length; index += 2) {
                    route.parameter(namesAndValues[index], namesAndValues[index + 1]);
                }
            }
        };
        camel.addRoutes(routes);
        camel.addTemplatedRoutes(routes);
        camel.start();
        assertThat(camel.getRoutes()).hasSize(1);
    }

    @Test
    void topicToTopicStopsAtAFailedRecord() throws Exception {
        broker.send(in, "{\"n\":1,\"p\":19.90}", "{\"n\":\"x\"}", "{\"n\":3}");
        start(context, "topic-to-topic", "input", in, "output", out, "pipeline", "#bean:double", "name", name);

        assertThat(awaitFailure()).contains("offset 1", "field value.n");
        assertThat(broker.committed(name)).isEqualTo(1);
        assertThat(broker.values(out)).containsExactly("{\"n\":2,\"p\":19.90}");
    }

    @Test
    void topicToTopicWritesDeadLetters() throws Exception {
        broker.send(in, "{\"n\":1}", "{\"n\":\"x\"}", "{\"n\":3}");
        start(
                context,
                "topic-to-topic",
                "input",
                in,
                "output",
                out,
                "pipeline",
                "#bean:double",
                "onFailure",
                "dead-letter");

        broker.awaitCommitted("double-" + in + "-to-" + out, 3);
        assertThat(broker.values(out)).containsExactly("{\"n\":2}", "{\"n\":6}");
        assertThat(broker.read(in + "-deadletter")).singleElement().satisfies(letter -> {
            assertThat(text(letter.value())).isEqualTo("{\"n\":\"x\"}");
            assertThat(headers(letter)).contains("CamelTransformErrorOrigin=topic " + in + ", partition 0, offset 1");
        });
    }

    @Test
    void aggregationCountsEachRecordOnceAcrossARestart() throws Exception {
        String[] parameters = {
            "input",
            in,
            "output",
            out,
            "name",
            name,
            "state",
            folder.toString(),
            "by",
            "value.n%2+0",
            "field",
            "sum",
            "function",
            "sum",
            "expression",
            "value.n",
            "size",
            "3"
        };
        broker.send(in, "{\"n\":1}", "{\"n\":2}", "{\"n\":3}", "{\"n\":4}");
        try (CamelContext first = new DefaultCamelContext()) {
            start(first, "aggregation", parameters);
            broker.awaitCommitted(name, 4);
        }
        // As after a crash between the save and the commit.
        broker.admin.deleteConsumerGroups(List.of(name)).all().get();
        broker.send(in, "{\"n\":5}", "{\"n\":6}");
        start(context, "aggregation", parameters);

        broker.awaitCommitted(name, 6);
        broker.assertHasResults(out, Set.of("1 {\"sum\":9}", "0 {\"sum\":12}"));
    }

    @Test
    void aFileIsMovedOnceItsRecordsAreInTheTopic() throws Exception {
        Path file = Files.writeString(folder.resolve("a.jsonl"), "{\"n\":1}\n{\"n\":\"x\"}\n{\"n\":3}\n");
        start(
                context,
                "file-to-topic",
                "input",
                folder.toString(),
                "output",
                out,
                "pipeline",
                "#bean:double",
                "onFailure",
                "dead-letter");

        Child.soon().until(() -> Files.notExists(file));
        assertThat(broker.values(out)).containsExactlyInAnyOrder("{\"n\":2}", "{\"n\":6}");
        assertThat(broker.values(out + "-deadletter")).containsExactly("{\"n\":\"x\"}");
        assertThat(folder.resolve(".camel/a.jsonl")).exists();
    }

    @Test
    void aFileWithARefusedSendIsKeptAside() throws Exception {
        String small = broker.topic(Broker.name("small"), 1, Map.of("max.message.bytes", "1000"));
        String content = "{\"n\":1}\n{\"n\":2,\"text\":\"" + "x".repeat(2000) + "\"}\n{\"n\":3}\n";
        Path file = Files.writeString(folder.resolve("a.jsonl"), content);
        start(
                context,
                "file-to-topic",
                "input",
                folder.toString(),
                "output",
                small,
                "pipeline",
                "#bean:double",
                "onFailure",
                "skip");

        Child.soon().until(() -> Files.notExists(file));
        try (Stream<Path> failed = Files.list(folder.resolve(".failed"))) {
            assertThat(failed)
                    .singleElement()
                    .satisfies(kept -> assertThat(kept).hasContent(content));
        }
        Path next = Files.writeString(folder.resolve("b.jsonl"), "{\"n\":4}\n");
        Child.soon().until(() -> Files.notExists(next));
        assertThat(broker.values(small)).containsExactly("{\"n\":2}", "{\"n\":8}");
    }
}
