package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.state.StateException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.camel.component.kafka.KafkaClientFactory;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.camel.util.ObjectHelper;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes an endpoint's Kafka clients, and asks its brokers about topics. Every question is answered within seconds. */
final class Cluster {
    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final int PATIENCE_MILLIS = 8000;
    /** Room for the headers that a dead letter gains. */
    private static final int CAUSE_BYTES = 16 << 10;

    private final KafkaEndpoint endpoint;
    private final KafkaClientFactory factory;
    private final String brokers;
    private final Secrets secrets;
    private final Duration patience;

    Cluster(KafkaEndpoint endpoint, KafkaClientFactory factory, Secrets secrets) {
        this.secrets = secrets;
        this.endpoint = endpoint;
        this.factory = factory;
        KafkaConfiguration configuration = endpoint.getConfiguration();
        Map<String, Object> additional = configuration.getAdditionalProperties();
        if (ObjectHelper.isEmpty(configuration.getBrokers())
                && additional.containsKey(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG)) {
            configuration.setBrokers(String.valueOf(additional.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG)));
        }
        try {
            brokers = factory.getBrokers(configuration);
        } catch (IllegalArgumentException none) {
            throw new TopicException("the topic " + configuration.getTopic()
                    + " has no brokers: set camel.component.kafka.brokers, or brokers on its URI");
        }
        patience = Duration.ofMillis(
                number(additional, CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS));
    }

    /** Reads a setting as Kafka would, and with its message if it is wrong. */
    static int number(Map<?, ?> settings, String name, int fallback) {
        Object value = settings.get(name);
        return value == null ? fallback : (Integer) ConfigDef.parseType(name, value, ConfigDef.Type.INT);
    }

    String brokers() {
        return brokers;
    }

    String shownBrokers() {
        return secrets.mask(brokers);
    }

    /** Kafka's exceptions quote a setting that is wrong, and its JAAS parser the word that it stumbled over. */
    TopicException unusable(Throwable failure) {
        Throwable shown = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String message = String.valueOf(cause.getMessage());
            if (Stream.of(cause.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"))) {
                shown = new ConfigException(
                        "sasl.jaas.config is malformed: it needs a closing semicolon, and a backslash before each quote or backslash in a password");
            } else if (!secrets.mask(message).equals(message)) {
                shown = cause instanceof ConfigException
                        ? new ConfigException(secrets.mask(message))
                        : new KafkaException(secrets.mask(message));
            }
        }
        return new TopicException("cannot use Kafka at " + shownBrokers(), shown);
    }

    Duration patience() {
        return patience;
    }

    Properties consumerProperties() {
        return complete(endpoint.getConfiguration().createConsumerProperties());
    }

    Properties producerProperties() {
        Properties properties = complete(endpoint.getConfiguration().createProducerProperties());
        properties.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
        // It is Kafka's default too, but only as a default does it give way to a user's acks=1.
        properties.remove(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        return properties;
    }

    private Properties complete(Properties properties) {
        endpoint.updateClassProperties(properties);
        if (ObjectHelper.isNotEmpty(brokers)) {
            properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, brokers);
        }
        return properties;
    }

    /** Clients carry bytes whatever the serializers are, so that a record can always be passed on as it came. */
    @SuppressWarnings("unchecked")
    Consumer<byte[], byte[]> consumer(Properties given) {
        Properties properties = (Properties) given.clone();
        properties.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
        properties.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
        return factory.getConsumer(properties);
    }

    @SuppressWarnings("unchecked")
    org.apache.kafka.clients.producer.Producer<byte[], byte[]> producer(int batchSize) {
        Properties properties = producerProperties();
        properties.put(ProducerConfig.BATCH_SIZE_CONFIG, batchSize);
        properties.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
        properties.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
        return ask(() -> factory.getProducer(properties));
    }

    /** For a client that only asks: it joins no group, and the interceptors may be made for producers. */
    Properties askingProperties() {
        Properties properties = consumerProperties();
        Stream.of(
                        ConsumerConfig.GROUP_ID_CONFIG,
                        ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG,
                        ConsumerConfig.CLIENT_ID_CONFIG)
                .forEach(properties::remove);
        properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        properties.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) patience.toMillis());
        properties.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, (int) patience.toMillis());
        return properties;
    }

    /**
     * The number of a topic's partitions, or 0 if there is no such topic.
     *
     * @param expected whether the brokers may create it, and it is worth waiting for
     */
    int partitions(String topic, boolean expected) {
        Properties properties = askingProperties();
        properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, expected);
        return ask(() -> {
            try (Consumer<byte[], byte[]> client = consumer(properties)) {
                int count = client.partitionsFor(topic, patience).size();
                for (int attempt = 0; count == 0 && expected && attempt < 60; attempt++) {
                    Thread.sleep(50);
                    count = client.partitionsFor(topic, patience).size();
                }
                return count;
            }
        });
    }

    void checkReachable() {
        ask(() -> {
            try (Consumer<byte[], byte[]> client = consumer(askingProperties())) {
                return client.listTopics(patience);
            }
        });
    }

    /** Creates those that are to be created and do not exist, and waits until they can be used. */
    void create(List<TopicSpec> topics) {
        for (TopicSpec topic : topics) {
            if (topic.create() && partitions(topic.name(), false) == 0) {
                create(topic);
                partitions(topic.name(), true);
            }
        }
    }

    private void create(TopicSpec topic) {
        Map<String, String> config = new HashMap<>(topic.config());
        int inputLimit = topic.deadLettersOf() == null ? Integer.MAX_VALUE : largestBatch(topic.deadLettersOf());
        if (inputLimit < Integer.MAX_VALUE - CAUSE_BYTES) {
            config.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(inputLimit + CAUSE_BYTES));
        }
        NewTopic wanted = new NewTopic(
                        topic.name(),
                        Optional.of(topic.partitions()).filter(count -> count > 0),
                        Optional.of((short) topic.replicas()).filter(count -> count > 0))
                .configs(config);
        try (Admin admin = Admin.create(askingProperties())) {
            ask(() -> admin.createTopics(List.of(wanted)).all().get());
            LOG.info("Created the topic {}", topic.name());
        } catch (TopicException failure) {
            // Another instance may have been quicker.
            if (!(failure.getCause() instanceof TopicExistsException)) {
                throw new TopicException("cannot create the topic " + topic.name(), failure);
            }
        }
    }

    /** What tells a topic from an earlier one of the same name. */
    String topicId(String topic) {
        try (Admin admin = Admin.create(askingProperties())) {
            return ask(() -> requireNonNull(admin.describeTopics(List.of(topic))
                            .allTopicNames()
                            .get()
                            .get(topic))
                    .topicId()
                    .toString());
        }
    }

    /** The largest batch that a topic takes, if we may know it. */
    int largestBatch(String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        try (Admin admin = Admin.create(askingProperties())) {
            Config config = ask(
                    () -> admin.describeConfigs(List.of(resource)).all().get().get(resource));
            ConfigEntry limit = config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG);
            return limit == null ? Integer.MAX_VALUE : Integer.parseInt(limit.value());
        } catch (TopicException | KafkaException notAllowed) {
            LOG.debug("The size limit of the topic {} is unknown", topic, notAllowed);
            return Integer.MAX_VALUE;
        }
    }

    <T> T ask(Callable<T> question) {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        // Kafka finds login modules through this loader; camel-kafka does the same for its clients.
        thread.setContextClassLoader(Admin.class.getClassLoader());
        try {
            return question.call();
        } catch (StateException | InterruptException known) {
            throw known;
        } catch (InterruptedException stopped) {
            throw new InterruptException(stopped);
        } catch (Exception failure) {
            Throwable cause = failure instanceof ExecutionException ? requireNonNull(failure.getCause()) : failure;
            throw cause instanceof TimeoutException
                    ? new TopicException(
                            "cannot reach Kafka at " + shownBrokers(),
                            new TimeoutException("no answer in " + patience.toMillis()
                                    + " ms; check the address, and whether the broker wants TLS or SASL"))
                    : unusable(cause);
        } finally {
            thread.setContextClassLoader(own);
        }
    }
}
