package io.github.cameltransform.streams;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.kafka.TopicOutput;
import io.github.cameltransform.route.StreamsEngine;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;

/** The settings of Streams and its clients: those that a route's clients would have, and any of Streams' own among them. */
final class Settings {
    /** Streams sets these itself, or carries bytes whatever they are. */
    private static final Set<String> NOT_FOR_CLIENTS = Set.of(
            ConsumerConfig.GROUP_ID_CONFIG,
            ConsumerConfig.CLIENT_ID_CONFIG,
            ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
            ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
            ConsumerConfig.GROUP_PROTOCOL_CONFIG,
            ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG,
            ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG,
            ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG,
            ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG);

    /** A transaction must outlast a call with all its attempts. After a crash, its partitions wait as long. */
    private static final int TRANSACTION_MILLIS_WITH_CALLS = 120_000;

    private Settings() {}

    static Properties of(StreamsEngine.Lowered lowered, Ends ends) {
        Properties all = new Properties();
        all.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        all.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, ends.input.threads());
        // A new instance gets its share once it has caught up, and this is the soonest that Streams will look.
        all.put(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, 60_000);
        // At the usual 1,000 it pauses a partition after nearly every poll, and may then wait for a fetch of the
        // others.
        all.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 10_000);
        // No step needs its inputs in the order of their times.
        all.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
        if (lowered.flow().hasCalls()) {
            all.put(
                    StreamsConfig.producerPrefix(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG),
                    TRANSACTION_MILLIS_WITH_CALLS);
        }
        Path folder = lowered.pipeline().state().folder();
        if (folder != null) {
            all.put(StreamsConfig.STATE_DIR_CONFIG, folder.toAbsolutePath().toString());
        }
        Properties reading = ends.input.settings();
        Set<String> own = new HashSet<>(StreamsConfig.configDef().names());
        own.removeAll(ConsumerConfig.configNames());
        own.add(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG);
        copy(reading, own::contains, "", all);
        copy(reading, name -> !own.contains(name), StreamsConfig.CONSUMER_PREFIX, all);
        copy(
                ends.input.settingsForAsking(),
                name -> !own.contains(name) && !name.endsWith("timeout.ms"),
                StreamsConfig.ADMIN_CLIENT_PREFIX,
                all);
        // One producer serves them all, and its batches must fit the topic that takes the least.
        Properties writing =
                ends.outputs().findFirst().map(TopicOutput::settings).orElseGet(ends.input::settingsForSending);
        ends.outputs()
                .mapToInt(output -> (Integer) requireNonNull(output.settings().get(ProducerConfig.BATCH_SIZE_CONFIG)))
                .min()
                .ifPresent(least -> writing.put(ProducerConfig.BATCH_SIZE_CONFIG, least));
        copy(writing, name -> !own.contains(name), StreamsConfig.PRODUCER_PREFIX, all);
        all.put(StreamsConfig.APPLICATION_ID_CONFIG, ends.input.group());
        return all;
    }

    private static void copy(Properties from, Predicate<String> wanted, String prefix, Properties to) {
        from.forEach((name, value) -> {
            if (wanted.test(name.toString()) && !NOT_FOR_CLIENTS.contains(name.toString())) {
                to.put(prefix + name, value);
            }
        });
    }
}
