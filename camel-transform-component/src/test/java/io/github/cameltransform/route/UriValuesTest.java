package io.github.cameltransform.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.Json;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.camel.Endpoint;
import org.apache.camel.component.kafka.DefaultKafkaClientFactory;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.component.log.LogEndpoint;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A value that is filled into an endpoint's URI reaches the endpoint as it is. */
class UriValuesTest extends PipelineTestSupport {
    private static final List<String> PARTS = List.of(
            "+",
            "&",
            "&&",
            "%",
            "%25",
            "%41",
            "{{",
            "}}",
            "{{sys:java.version}}",
            "#",
            "#bean:a",
            "?",
            "=",
            " ",
            "\n",
            "\\",
            ")",
            "RAW(",
            "$simple{1}",
            "é",
            "a",
            "Exchange.",
            "${p}",
            "'",
            "\"");

    private Endpoint output(String uri, String value) {
        SourceFile file = new SourceFile(
                "p.yaml",
                "parameters: {p: '', nested: 'log:a?marker=${p}'}\npipeline: [{type: drop, output: " + Json.text(uri)
                        + "}]");
        Pipeline pipeline = TransformComponent.load(file, "", Map.of("p", value), context);
        Faults faults = new Faults();
        Endpoint endpoint = new Endpoints(context, pipeline, faults)
                .endpoint(pipeline.flows().get(0).output());
        faults.throwIfAny();
        return endpoint;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"log:a?marker=${p}", "log:a?level=OFF&marker=RAW(${p})&showAll=true", "${nested}&level=OFF"})
    void anyTextStaysText(String uri) {
        Random random = new Random(11);
        for (int round = 0; round < 150; round++) {
            String value = random.ints(1 + random.nextInt(4), 0, PARTS.size())
                    .mapToObj(PARTS::get)
                    .collect(Collectors.joining());
            if (value.startsWith("RAW(") && value.endsWith(")")) {
                assertThatThrownBy(() -> output(uri, value)).hasMessageContaining("without RAW( )");
            } else {
                assertThat(((LogEndpoint) output(uri, value)).getMarker()).isEqualTo(value);
            }
        }
    }

    @Test
    void whatTheAuthorWroteIsStillAUri() {
        context.getPropertiesComponent().addInitialProperty("level", "OFF");
        LogEndpoint log = (LogEndpoint)
                output("log:${str:toUpper('a')}?level={{level}}&marker=x%26+${p}&groupDelay=${2 * 3}", "1+1");
        assertThat(List.of(log.getLoggerName(), log.getLevel(), log.getMarker(), log.getGroupDelay()))
                .containsExactly("A", "OFF", "x& 1+1", 6L);
        assertThat(output("log:a?marker=${p}", "1+1")).isSameAs(output("log:a?marker=${p}", "1+1"));
        assertThat(output("${p}", "log:a?marker=b")).isSameAs(context.getEndpoint("log:a?marker=b"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            log:${p}                  ~ a?level=OFF          ~ give it as an option
            log:${p}                  ~ {{sys:java.version}} ~ give it as an option
            log:${p}                  ~ a%41                 ~ give it as an option
            log://me:${p}@host        ~ a/b                  ~ give it as an option
            log:a?${p}                ~ level=OFF            ~ where the name of an option should
            log:a?marker={{x}}${p}    ~ a+b                  ~ has both {{ }} and ${ }
            log:a?marker=${p}&marker=b ~ a+b                 ~ is repeated
            """)
    void refusesWhatCannotStayText(String uri, String value, String message) {
        assertThatThrownBy(() -> output(uri, value))
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(message);
    }

    @Test
    void kafkaGetsTheValueAsAString() {
        Properties seen = new Properties();
        context.getComponent("kafka", KafkaComponent.class).setKafkaClientFactory(new DefaultKafkaClientFactory() {
            @Override
            public Producer<?, ?> getProducer(Properties properties) {
                seen.putAll(properties);
                throw new IllegalStateException("far enough");
            }

            @Override
            public Consumer<?, ?> getConsumer(Properties properties) {
                seen.putAll(properties);
                throw new IllegalStateException("far enough");
            }
        });
        String value = "#a+b&{{c}}%25";
        Endpoint topic = output("kafka:t?brokers=${p}&additionalProperties.ssl.key.password=${p}", value);
        assertThatThrownBy(() -> topic.createProducer().start()).hasMessageContaining("far enough");
        assertThat(seen).containsEntry("bootstrap.servers", value).containsEntry("ssl.key.password", value);
    }
}
