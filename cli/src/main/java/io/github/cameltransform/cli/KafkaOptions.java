package io.github.cameltransform.cli;

import io.github.cameltransform.expression.NearNames;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make topics Kafka topics. */
final class KafkaOptions {
    @Option(names = "--kafka", paramLabel = "HOST:PORT", description = "Topics are Kafka topics on these brokers.")
    @Nullable
    String brokers;

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "Kafka client settings, such as for SASL and TLS, in a properties file.")
    @Nullable
    Path settingsFile;

    @Option(
            names = "--kafka-option",
            paramLabel = "NAME=VALUE",
            description = "One Kafka client setting. May be repeated.")
    Map<String, String> settings = new LinkedHashMap<>();

    /** Whether topics are Kafka's, or a refusal if the options contradict each other. */
    boolean areGiven(@Nullable Path topicFolder) {
        if (brokers == null && (settingsFile != null || !settings.isEmpty())) {
            throw new Stop(Stop.WRONG_CALL, "--kafka-config and --kafka-option need --kafka HOST:PORT");
        }
        if (brokers != null && topicFolder != null) {
            throw new Stop(Stop.WRONG_CALL, "topics are either Kafka's or files: give --kafka or --topics, not both");
        }
        if (brokers != null && !Stream.of(brokers.split(",", -1)).allMatch(broker -> broker.matches(".+:\\d{1,5} *"))) {
            throw new Stop(
                    Stop.WRONG_CALL, "--kafka takes HOST:PORT, such as localhost:9092, with commas between several");
        }
        return brokers != null;
    }

    void configure(CamelContext context) {
        KafkaConfiguration configuration =
                context.getComponent("kafka", KafkaComponent.class).getConfiguration();
        configuration.setBrokers(brokers);
        Map<String, Object> all = configuration.getAdditionalProperties();
        if (settingsFile != null) {
            all.putAll(PropertiesFile.read(settingsFile));
        }
        all.putAll(settings);
        refuseSlips(all.keySet());
    }

    /** Kafka ignores a name that it does not know. Such a name may be for a plugin, but not if it is nearly a known one. */
    private static void refuseSlips(Set<String> names) {
        Set<String> known = new TreeSet<>(ConsumerConfig.configNames());
        known.addAll(ProducerConfig.configNames());
        for (String name : names) {
            String near = known.contains(name) ? null : NearNames.find(name, known);
            if (near != null) {
                throw new Stop(Stop.WRONG_CALL, "Kafka has no setting " + name + "; did you mean " + near + "?");
            }
        }
    }

    /** Not in the file of settings, which may be shared with consumers whose offsets a look must not move. */
    boolean namesGroup() {
        return settings.containsKey(ConsumerConfig.GROUP_ID_CONFIG);
    }
}
