package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.TopicNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.camel.Component;
import org.apache.camel.component.kafka.DefaultKafkaClientFactory;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.camel.component.kafka.KafkaEndpointConfigurer;
import org.apache.camel.util.StringHelper;
import org.apache.commons.lang3.ClassUtils;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** One endpoint's camel-kafka configuration: the application's, our defaults where it is silent, and the URI's on top. */
final class ClientSettings {
    /** Each takes the place of a camel-kafka default that loses records, or is slow. */
    private static final Map<String, Object> DEFAULTS = Map.ofEntries(
            Map.entry("autoOffsetReset", "earliest"),
            Map.entry("isolationLevel", "read_committed"),
            Map.entry("keyDeserializer", ByteArrayDeserializer.class.getName()),
            Map.entry("valueDeserializer", ByteArrayDeserializer.class.getName()),
            Map.entry("maxPollRecords", 5000),
            // How long a stop may wait for an idle poll, and then for a broker that is gone.
            Map.entry("pollTimeoutMs", 100L),
            Map.entry("shutdownTimeout", 5000),
            // How long the partitions of a killed instance lie idle.
            Map.entry("sessionTimeoutMs", 10_000),
            Map.entry("heartbeatIntervalMs", 1000),
            Map.entry("producerBatchSize", 256 << 10),
            Map.entry("lingerMs", 5),
            // The system's own sizes, which let a whole fetch arrive while the route is busy.
            Map.entry("receiveBufferBytes", -1),
            Map.entry("sendBufferBytes", -1),
            // The topic's own limit decides which records fit.
            Map.entry("maxRequestSize", 32 << 20));

    private static final Map<String, Object> KEYED_DEFAULTS =
            Map.of("maxPollRecords", 30_000, "maxPartitionFetchBytes", 4 << 20);

    /** A fetch of one idle topic would hold up those of all others, and a task does best on small polls of large fetches. */
    private static final Map<String, Object> STREAMS_DEFAULTS =
            Map.of("fetchWaitMaxMs", 10, "maxPollRecords", 1000, "maxPartitionFetchBytes", 4 << 20);

    /** Options that would take commits out of our hands. */
    private static final List<String> REFUSED = List.of(
            "autoCommitEnable", "allowManualCommit", "batching", "offsetRepository", "transactionalId", "transacted");

    private final KafkaComponent kafka;
    private final String topic;
    private final Map<String, Object> options;
    private final Set<String> written = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> consumerOnly = new HashMap<>();
    private final Map<String, String> producerOnly = new HashMap<>();
    private @Nullable String preferredGroup;
    private String repeat = "";
    private boolean trial;

    ClientSettings(Component kafka, String topic, Map<String, Object> options) throws Exception {
        this.kafka = (KafkaComponent) kafka;
        this.topic = topic;
        this.options = options;
        written.addAll(options.keySet());
        for (String option : REFUSED) {
            if (written.contains(option) && !"false".equals(String.valueOf(options.get(option)))) {
                throw new TopicException(option + " cannot be set, as this endpoint does its own commits: remove it");
            }
        }
        options.forEach(ClientSettings::checkNumber);
        if (!endpoint(DEFAULTS).getConfiguration().isTopicIsPattern()
                && !Stream.of(topic.split(",", -1)).allMatch(TopicNames::isValid)) {
            throw new TopicException(topic + " is not a topic: " + TopicNames.RULE);
        }
    }

    /** Camel reads a number as a span of time, in which a text such as "xy" is 0. */
    private static void checkNumber(String option, Object value) {
        Class<?> type = new KafkaEndpointConfigurer().getOptionType(option, true);
        boolean isNumber = type != null && Number.class.isAssignableFrom(ClassUtils.primitiveToWrapper(type));
        if (isNumber
                && value instanceof CharSequence text
                && !text.toString().matches("(?s)#.+|Exchange\\..+|[-+]?(\\d+(\\.\\d+)?(ms|[dhms])?)+")) {
            throw new TopicException(option + " must be a number");
        }
    }

    void add(Map<String, String> forConsumer, Map<String, String> forProducer) {
        consumerOnly.putAll(forConsumer);
        producerOnly.putAll(forProducer);
    }

    void preferGroup(String group, String repeat) {
        this.repeat = repeat;
        preferredGroup = group;
    }

    void readAsTrial() {
        trial = true;
    }

    KafkaEndpoint forConsumer() {
        KafkaEndpoint endpoint = endpoint(DEFAULTS);
        KafkaConfiguration configuration = endpoint.getConfiguration();
        configuration.getAdditionalProperties().putAll(consumerOnly);
        configuration.getAdditionalProperties().put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
        // Or a slip in the name would leave an empty topic behind, and hide itself.
        configuration.getAdditionalProperties().putIfAbsent(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
        configuration.setAllowManualCommit(false);
        configuration.setBatching(false);
        configuration.setOffsetRepository(null);
        // camel-kafka would overwrite this one client setting.
        Object group = configuration.getAdditionalProperties().remove(ConsumerConfig.GROUP_ID_CONFIG);
        if (!written.contains("groupId") && (group != null || preferredGroup != null)) {
            configuration.setGroupId(group != null ? group + repeat : preferredGroup);
        }
        if (trial) {
            configuration.setGroupId(configuration.getGroupId() + "-trial");
        }
        return endpoint;
    }

    /** Each poll ends with a disk sync and two round trips, so a backlog is taken in larger ones. */
    void enlargePolls(KafkaEndpoint endpoint) {
        applyDefaults(endpoint, endpoint(Map.of()), KEYED_DEFAULTS);
    }

    KafkaEndpoint forStreams() {
        KafkaEndpoint endpoint = forConsumer();
        applyDefaults(endpoint, endpoint(Map.of()), STREAMS_DEFAULTS);
        return endpoint;
    }

    KafkaEndpoint forProducer() {
        KafkaEndpoint endpoint = endpoint(DEFAULTS);
        endpoint.getConfiguration().getAdditionalProperties().putAll(producerOnly);
        return endpoint;
    }

    /** A new one each time, as a consumer changes it. */
    private KafkaEndpoint endpoint(Map<String, Object> defaults) {
        KafkaEndpoint endpoint;
        try {
            // The options go beside the URI, which may be shown in a message.
            endpoint = (KafkaEndpoint) kafka.createEndpoint("kafka://" + topic, options);
        } catch (Exception wrong) {
            throw new TopicException("camel-kafka refuses the options of the topic " + topic, wrong);
        }
        // A pipeline hands over some values as other kinds of text, which Camel leaves alone and Kafka refuses.
        endpoint.getConfiguration()
                .getAdditionalProperties()
                .replaceAll((name, value) -> value instanceof CharSequence ? value.toString() : value);
        applyDefaults(endpoint, endpoint, defaults);
        if (endpoint.getKafkaClientFactory() == null) {
            endpoint.setKafkaClientFactory(
                    requireNonNullElse(kafka.getKafkaClientFactory(), new DefaultKafkaClientFactory()));
        }
        return endpoint;
    }

    /** Sets those options that the application and the URI leave as they are in stock, as the second endpoint shows. */
    private void applyDefaults(KafkaEndpoint endpoint, KafkaEndpoint asGiven, Map<String, Object> defaults) {
        KafkaEndpointConfigurer access = new KafkaEndpointConfigurer();
        KafkaEndpoint stock = new KafkaEndpoint();
        defaults.forEach((option, value) -> {
            if (!written.contains(option)
                    && !isApplicationProperty(option)
                    && Objects.equals(
                            access.getOptionValue(asGiven, option, false),
                            access.getOptionValue(stock, option, false))) {
                access.configure(kafka.getCamelContext(), endpoint, option, value, false);
            }
        });
    }

    /** A choice that equals camel-kafka's default shows only in the application's properties. */
    private boolean isApplicationProperty(String option) {
        return Stream.of(option, StringHelper.camelCaseToDash(option))
                .flatMap(name -> Stream.of(name, "configuration." + name))
                .anyMatch(name -> kafka.getCamelContext()
                        .getPropertiesComponent()
                        .resolveProperty("camel.component.kafka." + name)
                        .isPresent());
    }
}
