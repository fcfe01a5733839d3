package io.github.cameltransform.kafka;

import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.ProducerConfig;

/** The topics that an endpoint writes to, each looked up on first use, and the senders that serve them. */
final class Destinations implements AutoCloseable {
    /** @param batchSize within the topic's limit: a client splits a batch above that again and again, and never smaller */
    record Destination(int partitions, int batchSize, int largest) {}

    private final Cluster cluster;
    private final int batchSize;
    private final Map<String, Destination> topics = new ConcurrentHashMap<>();
    private final Sender forSingles;
    private Sender forBatches;

    Destinations(Cluster cluster, Properties settings) {
        this.cluster = cluster;
        batchSize = Cluster.number(settings, ProducerConfig.BATCH_SIZE_CONFIG, 0);
        forSingles = new Sender(cluster, false);
        forBatches = new Sender(cluster, true);
    }

    /** Shows now what is wrong with a topic or with the settings. */
    void check(String topic) {
        cluster.producer(of(topic).batchSize).close();
    }

    Destination of(String topic) {
        Destination known = topics.get(topic);
        return known != null ? known : topics.computeIfAbsent(topic, this::lookUp);
    }

    private Destination lookUp(String topic) {
        int partitions = cluster.partitions(topic, true);
        if (partitions == 0) {
            throw new TopicException("the topic " + topic + " does not exist at " + cluster.shownBrokers()
                    + ": create it, or declare it with creation-mode: create-if-not-exists");
        }
        int largest = cluster.largestBatch(topic);
        return new Destination(partitions, Math.min(batchSize, largest), largest);
    }

    /** For sends that are waited for one by one, so that none can overtake another. */
    Sender forSingles() {
        return forSingles;
    }

    synchronized Sender forBatches() {
        if (forBatches.isAborted()) {
            forBatches = new Sender(cluster, true);
        }
        return forBatches;
    }

    @Override
    public synchronized void close() {
        forSingles.close();
        forBatches.close();
    }
}
