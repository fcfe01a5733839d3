package io.github.cameltransform.kafka;

import java.io.Flushable;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** The topics that an endpoint writes to, each looked up on first use, and the Kafka clients that serve them. */
final class Destinations implements Flushable, AutoCloseable {
    record Destination(int partitions, int batchSize, Producer<byte[], byte[]> client) {
        /** More than a batch and a record add to the content. */
        private static final int FRAMING = 128;

        Future<?> send(ProducerRecord<byte[], byte[]> record, Callback callback) {
            Future<?> sent = client.send(record, callback);
            if (size(record) > batchSize) {
                // Its batch has a little room left. Were a small record to join it, the pair would be split for ever.
                client.flush();
            }
            return sent;
        }

        private static long size(ProducerRecord<byte[], byte[]> record) {
            long size = FRAMING + length(record.key()) + length(record.value());
            for (Header header : record.headers()) {
                size += 10L + 3L * header.key().length() + length(header.value());
            }
            return size;
        }

        private static long length(byte @Nullable [] bytes) {
            return bytes == null ? 0 : bytes.length;
        }
    }

    private final Cluster cluster;
    private final int batchSize;
    private final Map<String, Destination> topics = new ConcurrentHashMap<>();
    /** By batch size. Given a batch above its topic's limit, a client splits it again and again, and never smaller. */
    private final Map<Integer, Producer<byte[], byte[]>> clients = new ConcurrentHashMap<>();

    Destinations(Cluster cluster, Properties settings) {
        this.cluster = cluster;
        batchSize = Integer.parseInt(
                String.valueOf(settings.get(ProducerConfig.BATCH_SIZE_CONFIG)).strip());
    }

    Destination of(String topic) {
        Destination known = topics.get(topic);
        return known != null ? known : topics.computeIfAbsent(topic, this::lookUp);
    }

    private Destination lookUp(String topic) {
        int partitions = cluster.partitions(topic, true);
        if (partitions == 0) {
            throw new TopicException("the topic " + topic + " does not exist at " + cluster.brokers()
                    + ": create it, or declare it with creation-mode: create-if-not-exists");
        }
        int fitting = Math.min(batchSize, cluster.largestBatch(topic));
        return new Destination(partitions, fitting, clients.computeIfAbsent(fitting, cluster::producer));
    }

    @Override
    public void flush() {
        clients.values().forEach(Producer::flush);
    }

    /** Whatever is still unsent has not been acknowledged to its source, so it will come again. */
    @Override
    public void close() {
        clients.values().forEach(client -> client.close(Duration.ofSeconds(1)));
    }
}
