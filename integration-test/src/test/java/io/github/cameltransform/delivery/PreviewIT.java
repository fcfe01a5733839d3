package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewIT extends TopicTestSupport {
    @TempDir
    Path folder;

    private Child preview(String pipeline) throws IOException {
        Files.writeString(folder.resolve("p.yaml"), named(pipeline));
        return new Child("preview", folder, "p.yaml", "--kafka", broker.address, "-n", "3");
    }

    @Test
    void readsATopicAndLeavesNothingBehind() throws Exception {
        String right = broker.topic(1);
        broker.send(IntStream.range(0, 2000)
                .mapToObj(n -> new ProducerRecord<>(
                        in, 0, 5L, "k".getBytes(UTF_8), ("{\"n\":" + n + "}").getBytes(UTF_8), headers("unit", "kg"))));
        broker.send(Stream.of(new ProducerRecord<>(right, 0, 5L, "k".getBytes(UTF_8), "{\"m\":1}".getBytes(UTF_8))));
        var groups = Set.copyOf(broker.groups());

        try (Child child = preview("""
                topics: [{name: NAME, creation-mode: create-if-not-exists}]
                errors: {on-failure: dead-letter}
                pipeline:
                  - {type: join, input: "kafka:IN?consumersCount=2&groupId=real", configuration: {with: %s}}
                  - {type: compute, output: OUT, configuration: {fields: [{name: value.twice, expression: value.n * 2}]}}
                """.formatted(right))) {
            assertThat(child.finish(0))
                    .contains(
                            "record 3  " + in + ", partition 0, offset 2",
                            "+ value.twice: 4",
                            "\"m\":1",
                            "properties.unit")
                    .doesNotContain("record 4");
        }
        assertThat(broker.size(out)).isZero();
        assertThat(groups).containsAll(broker.groups());
        assertThat(broker.admin.listTopics().names().get()).doesNotContain(name, in + "-deadletter");
        assertThat(folder.resolve(".camel-transform")).doesNotExist();
    }

    @Test
    void createsNoInputTopic() throws Exception {
        try (Child child = preview(
                "{topics: [{name: NAME, creation-mode: create-if-not-exists}], pipeline: [{type: drop, input: NAME}]}")) {
            assertThat(child.finish(1)).isEmpty();
            assertThat(child.messages()).contains("the topic " + name + " does not exist");
        }
        assertThat(broker.admin.listTopics().names().get()).doesNotContain(name);
    }
}
