package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Collection;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka client as camel-kafka's thread sees it. Its polls go to a {@link Poller} and come back empty, and the poller
 * has its say before any partition is given up.
 */
final class ClientProxy implements InvocationHandler {
    private final Consumer<?, ?> client;
    private final Poller poller;
    private final ConnectionWatch watch;

    private ClientProxy(Consumer<?, ?> client, Poller poller, ConnectionWatch watch) {
        this.client = client;
        this.poller = poller;
        this.watch = watch;
    }

    static Consumer<?, ?> of(Consumer<?, ?> client, Poller poller, ConnectionWatch watch) {
        return (Consumer<?, ?>) Proxy.newProxyInstance(
                Consumer.class.getClassLoader(),
                new Class<?>[] {Consumer.class},
                new ClientProxy(client, poller, watch));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        switch (method.getName()) {
            case "poll" -> {
                poller.poll((Duration) arguments[0]);
                return ConsumerRecords.empty();
            }
            case "close" -> {
                watch.close();
                client.close(Duration.ofSeconds(2));
                return null;
            }
            case "subscribe" -> {
                if (arguments[arguments.length - 1] instanceof ConsumerRebalanceListener camels) {
                    arguments[arguments.length - 1] = new Rebalances(camels);
                    poller.allowOverlap();
                }
            }
            default -> {}
        }
        return forward(method, client, arguments);
    }

    static @Nullable Object forward(Method method, Object client, Object[] arguments) throws Throwable {
        try {
            return method.invoke(client, arguments);
        } catch (InvocationTargetException thrown) {
            throw requireNonNull(thrown.getCause());
        }
    }

    /** Also called when the client unsubscribes or closes. */
    private final class Rebalances implements ConsumerRebalanceListener {
        private final ConsumerRebalanceListener camels;

        Rebalances(ConsumerRebalanceListener camels) {
            this.camels = camels;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            camels.onPartitionsAssigned(partitions);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            poller.giveUp(partitions);
            camels.onPartitionsRevoked(partitions);
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            poller.giveUp(partitions);
            camels.onPartitionsLost(partitions);
        }
    }
}
