package io.github.cameltransform.kafka;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.jspecify.annotations.Nullable;

/** A Kafka client that reads every partition of its topics by itself. It seems to be in a group, and commits nothing. */
final class GrouplessClient implements InvocationHandler {
    private final Consumer<byte[], byte[]> client;
    private final Duration patience;
    private final Set<String> topics = new LinkedHashSet<>();

    private GrouplessClient(Consumer<byte[], byte[]> client, Duration patience) {
        this.client = client;
        this.patience = patience;
    }

    @SuppressWarnings("unchecked")
    static Consumer<byte[], byte[]> create(Cluster cluster, Properties given) {
        Properties properties = (Properties) given.clone();
        properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
        return (Consumer<byte[], byte[]>) Proxy.newProxyInstance(
                Consumer.class.getClassLoader(),
                new Class<?>[] {Consumer.class},
                new GrouplessClient(cluster.consumer(properties), cluster.patience()));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        return switch (method.getName()) {
            case "subscribe" -> {
                assign((Collection<?>) arguments[0]);
                yield null;
            }
            case "subscription" -> topics;
            case "groupMetadata" -> new ConsumerGroupMetadata("", 0, "", Optional.empty());
            case "committed" -> Map.of();
            case "commitSync", "commitAsync" -> null;
            default -> ClientProxy.forward(method, client, arguments);
        };
    }

    private void assign(Collection<?> names) {
        names.forEach(name -> topics.add((String) name));
        client.assign(Assignment.partitions(client, topics, patience));
    }
}
