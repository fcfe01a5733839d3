package io.github.cameltransform.kafka;

import io.github.cameltransform.pipeline.TopicSpec;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Route;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.camel.support.DefaultExchange;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/** An endpoint's topics, settings and way of reading, for an engine that has clients of its own. */
public final class TopicInput {
    private final TopicEndpoint front;
    private final KafkaEndpoint kafka;
    private final Cluster cluster;
    private final Codec codec;

    /** Creates the topics that are declared so. */
    public TopicInput(TopicEndpoint front) {
        this.front = front;
        kafka = front.settings().forStreams();
        cluster = new Cluster(kafka, kafka.getKafkaClientFactory(), front.secrets());
        cluster.create(front.declared());
        codec = Codec.reading(cluster.consumerProperties(), kafka, front.pipelineTopics());
        front.setFailure(null);
    }

    public String group() {
        return kafka.getConfiguration().getGroupId();
    }

    public int threads() {
        return kafka.getConfiguration().getConsumersCount();
    }

    public Properties settings() {
        return cluster.consumerProperties();
    }

    /** For a client that joins no group, and has its answer within seconds. */
    public Properties settingsForAsking() {
        return cluster.askingProperties();
    }

    /** For a flow that has no output to take them from. */
    public Properties settingsForSending() {
        return cluster.producerProperties();
    }

    /** Without secrets. */
    public String brokers() {
        return cluster.shownBrokers();
    }

    /** Of a topic that must exist. */
    public int partitions(String topic) {
        int count = cluster.partitions(topic, false);
        if (count == 0) {
            throw new TopicException("the topic " + topic + " does not exist at " + brokers());
        }
        return count;
    }

    /** Unless it exists. */
    public void create(TopicSpec topic) {
        cluster.create(List.of(topic));
    }

    /** The answer of a client, or a failure that names the brokers and shows no secret. */
    public <T> T ask(Callable<T> question) {
        return cluster.ask(question);
    }

    /** Whether a group's offset was committed by a flow with local state. */
    public static boolean isStamped(OffsetAndMetadata offset) {
        return offset.metadata().startsWith(Stamps.PREFIX);
    }

    /** An exchange with the message that a route would get for the record. */
    public Exchange exchangeFor(ConsumerRecord<byte[], byte[]> record) {
        Exchange exchange = DefaultExchange.newFromEndpoint(front);
        exchange.setIn(new TopicMessage(exchange, record, codec));
        return exchange;
    }

    /** The record that such a message, or a copy of it, was made for. Null for any other. */
    public static @Nullable ConsumerRecord<byte[], byte[]> recordOf(@Nullable Message message) {
        return message instanceof TopicMessage own ? own.record : null;
    }

    /** Stops the route, as at the end of its input or after a failure. */
    public void end(Route route, @Nullable TopicException failure) {
        front.setFailure(failure);
        RouteStopper.stop(route, failure);
    }
}
