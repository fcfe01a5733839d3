package io.github.cameltransform.kafka;

import io.github.cameltransform.pipeline.TopicSpec;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.DelegateProcessor;
import org.apache.camel.EndpointAware;
import org.apache.camel.Processor;
import org.apache.camel.Service;
import org.apache.camel.component.kafka.KafkaClientFactory;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.component.kafka.KafkaConsumer;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.util.ObjectHelper;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * camel-kafka's consumer, with its threads, subscription, pausing and health check. Each of its Kafka clients is
 * wrapped in a {@link ClientProxy}, because camel-kafka has no hook at the end of a poll.
 */
final class TopicConsumer extends KafkaConsumer {
    private static final Logger LOG = LoggerFactory.getLogger(TopicConsumer.class);

    private final TopicEndpoint front;
    private final ClientSettings settings;
    private final List<TopicSpec> declared;
    private final KafkaClientFactory factory;
    private final List<Poller> pollers = new CopyOnWriteArrayList<>();
    private final Set<StateKeeper> keepers = new LinkedHashSet<>();
    private final AtomicBoolean ending = new AtomicBoolean();
    private final AtomicInteger reading = new AtomicInteger();

    private TopicConsumer(TopicEndpoint front, ClientSettings settings, List<TopicSpec> declared, Processor processor) {
        super(settings.forConsumer(), processor);
        this.settings = settings;
        this.front = front;
        this.declared = declared;
        factory = getEndpoint().getKafkaClientFactory();
    }

    static org.apache.camel.Consumer create(
            TopicEndpoint front, ClientSettings settings, List<TopicSpec> declared, Processor processor) {
        return new TopicConsumer(front, settings, declared, processor);
    }

    @Override
    protected void doStart() throws Exception {
        KafkaConfiguration configuration = getEndpoint().getConfiguration();
        if (front.isPeek() && (configuration.isTopicIsPattern() || configuration.getConsumersCount() > 1)) {
            throw new TopicException("peek reads named topics on one thread: remove topicIsPattern and consumersCount");
        }
        if (ObjectHelper.isEmpty(configuration.getGroupId()) && !front.isPeek()) {
            configuration.setGroupId(GroupNames.of(getRoute(), definition(), configuration.getTopic()));
        }
        Cluster cluster = new Cluster(getEndpoint(), factory, front.secrets());
        cluster.create(front.isPeek() ? List.of() : declared);
        checkTopics(cluster, configuration);
        Codec codec = Codec.reading(cluster.consumerProperties(), getEndpoint(), front.pipelineTopics());
        getEndpoint().setKafkaClientFactory(new PollerFactory(cluster, codec));
        front.setFailure(null);
        pollers.clear();
        findKeepers();
        // A poll and the one being fetched are on the heap at once.
        if (!keepers.isEmpty() && Runtime.getRuntime().maxMemory() >= 384L << 20) {
            settings.enlargePolls(getEndpoint());
        }
        ending.set(false);
        reading.set(configuration.getConsumersCount());
        super.doStart();
    }

    @Override
    protected void doStop() throws Exception {
        super.doStop();
        keepers.forEach(keeper -> keeper.setReading(false));
        if (front.failure() == null && pollers.stream().anyMatch(Poller::hasUncommitted)) {
            TopicException undone =
                    new TopicException("stopped before Kafka had acknowledged the last records of the topic "
                            + front.getTopic() + "; the next run reads them again");
            front.setFailure(undone);
            RouteStopper.warn(getRouteId(), undone);
        }
    }

    /** So that a state which does not fit the group shows at the start, and not only when a record reaches it. */
    private void findKeepers() {
        keepers.clear();
        if (getProcessor() instanceof Service route) {
            for (Object service : ServiceHelper.getChildServices(route)) {
                Object part = service instanceof EndpointAware sender
                        ? sender.getEndpoint()
                        : service instanceof DelegateProcessor wrapper ? wrapper.getProcessor() : service;
                StateKeeper keeper = part instanceof StateKeeper.Owner owner ? owner.keeper() : null;
                if (keeper != null && keepers.add(keeper)) {
                    keeper.setReading(false);
                }
            }
        }
    }

    private void checkTopics(Cluster cluster, KafkaConfiguration configuration) {
        if (configuration.isTopicIsPattern()) {
            cluster.checkReachable();
            return;
        }
        for (String topic : configuration.getTopic().split(",", -1)) {
            if (cluster.partitions(topic, false) == 0) {
                String missing = "the topic " + topic + " does not exist at " + cluster.shownBrokers();
                if (isUntilEnd() || front.isPeek()) {
                    throw new TopicException(missing);
                }
                LOG.warn("Waiting: {}", missing);
            }
        }
    }

    /** From the context, as a route lets go of its own once that has started. */
    @Nullable
    RouteDefinition definition() {
        return getRoute() != null && getRoute().getCamelContext() instanceof ModelCamelContext model
                ? model.getRouteDefinition(getRoute().getRouteId())
                : null;
    }

    boolean isUntilEnd() {
        return front.isUntilEnd();
    }

    /** Whether another record may enter the route. A graceful shutdown starts by suspending. */
    boolean takesRecords() {
        return !ending.get() && !isStoppingOrStopped() && !isSuspendingOrSuspended();
    }

    /** Each poller says so once. */
    void reachedEnd() {
        if (reading.decrementAndGet() == 0) {
            end(null);
        }
    }

    synchronized void end(@Nullable TopicException failure) {
        if (front.failure() == null) {
            front.setFailure(failure);
        }
        if (!ending.getAndSet(true) && getRoute() != null) {
            RouteStopper.stop(getRoute(), failure);
        }
    }

    @SuppressWarnings("rawtypes")
    private final class PollerFactory implements KafkaClientFactory {
        private final Cluster cluster;
        private final Codec codec;

        PollerFactory(Cluster cluster, Codec codec) {
            this.cluster = cluster;
            this.codec = codec;
        }

        @Override
        public Consumer getConsumer(Properties properties) {
            try {
                Consumer<byte[], byte[]> client =
                        front.isPeek() ? GrouplessClient.create(cluster, properties) : cluster.consumer(properties);
                Poller poller = new Poller(
                        TopicConsumer.this,
                        client,
                        new Offsets(client, cluster.patience()),
                        new Keepers(
                                client,
                                cluster,
                                getEndpoint().getConfiguration().getConsumersCount(),
                                keepers),
                        properties,
                        codec);
                pollers.add(poller);
                return ClientProxy.of(
                        client,
                        poller,
                        new ConnectionWatch(
                                client, cluster.shownBrokers(), getEndpoint().getCamelContext()));
            } catch (KafkaException wrong) {
                // camel-kafka would try again without end.
                end(cluster.unusable(wrong));
                throw wrong;
            }
        }

        @Override
        public org.apache.kafka.clients.producer.Producer getProducer(Properties properties) {
            return factory.getProducer(properties);
        }

        @Override
        public String getBrokers(KafkaConfiguration configuration) {
            return cluster.brokers();
        }
    }
}
