package io.github.cameltransform.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import org.apache.camel.CamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.state.Stores;

/** A job with exactly_once_v2, as each contender does it. Each instance runs in a JVM of its own until it is killed. */
public enum StreamsWay {
    OURS("the engine `kafka-streams`"),
    BY_HAND("by hand, Streams' defaults"),
    TUNED("by hand, with our settings"),
    PROJECTING("the same, sending on only the number");

    static final Sums SUMS = new Sums(true, 1000, 5);
    private static final Sums NUMBERS = new Sums(false, SUMS.keys(), SUMS.size());

    final String label;

    StreamsWay(String label) {
        this.label = label;
    }

    private static void ours(boolean sums, KafkaWay.Job job, Path state) throws Exception {
        String pipeline = sums
                ? "{engine: kafka-streams, "
                        + SumWay.FIELDS.pipeline(SUMS, job, state).substring(1)
                : "name: " + job.out() + "\nengine: kafka-streams\npipeline:\n"
                        + job.pipeline().indent(2);
        CamelContext context = job.camel();
        PluginHelper.getRoutesLoader(context).loadRoutes(ResourceHelper.fromString("job.transform.yaml", pipeline));
        context.start();
    }

    private void byHand(boolean sums, KafkaWay.Job job, Path state) {
        Serde<byte[]> bytes = Serdes.ByteArray();
        StreamsBuilder topology = new StreamsBuilder();
        KStream<byte[], byte[]> input = topology.stream(job.in(), Consumed.with(bytes, bytes));
        if (sums) {
            topology.addStateStore(Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore("open"), bytes, bytes)
                    .withCachingEnabled());
        }
        (!sums
                        ? input.mapValues(value -> KafkaWay.byHand(value))
                        : input.map((key, value) -> {
                                    long number = SUMS.read(value);
                                    return KeyValue.pair(
                                            String.valueOf(number % SUMS.keys()).getBytes(UTF_8),
                                            this == PROJECTING
                                                    ? String.valueOf(number).getBytes(UTF_8)
                                                    : value);
                                })
                                .repartition(Repartitioned.with(bytes, bytes))
                                .processValues(() -> new SumWay.Summing(this == PROJECTING ? NUMBERS : SUMS), "open"))
                .to(job.out(), Produced.with(bytes, bytes));
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "bootstrap.servers",
                job.brokers(),
                "application.id",
                job.out(),
                "state.dir",
                state.toString(),
                "processing.guarantee",
                "exactly_once_v2"));
        if (this != BY_HAND) {
            settings.putAll(Map.of(
                    "fetch.max.wait.ms",
                    10,
                    "max.poll.records",
                    1000,
                    "max.partition.fetch.bytes",
                    4 << 20,
                    "buffered.records.per.partition",
                    10_000,
                    "max.task.idle.ms",
                    -1,
                    "batch.size",
                    256 << 10,
                    "linger.ms",
                    5));
        }
        new KafkaStreams(topology.build(), settings).start();
    }

    public static void main(String[] arguments) throws Exception {
        StreamsWay way = valueOf(arguments[0]);
        boolean sums = Boolean.parseBoolean(arguments[1]);
        KafkaWay.Job job = new KafkaWay.Job(arguments[2], arguments[3], arguments[4]);
        if (way == OURS) {
            ours(sums, job, Path.of(arguments[5]));
        } else {
            way.byHand(sums, job, Path.of(arguments[5]));
        }
        new CountDownLatch(1).await();
    }
}
