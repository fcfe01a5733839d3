package io.github.cameltransform.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.awaitility.Awaitility.await;

import io.github.cameltransform.camel.KafkaHeaders;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.leveldb.LevelDBAggregationRepository;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.processor.aggregate.MemoryAggregationRepository;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;

/** {@link Sums} as each contender does it, with state on disk. Each runs in a JVM of its own. */
public enum SumWay {
    GLOBAL("global script"),
    PARTIAL("partial script"),
    FIELDS("no script"),
    STREAMS("Kafka Streams"),
    STREAMS_TUNED("Kafka Streams, with larger polls and no waits"),
    DIRECT_FOLDER("no script, from `direct:`, state in a folder"),
    DIRECT_MEMORY("no script, from `direct:`, state in memory"),
    LEVELDB("camel-leveldb"),
    CAMEL_MEMORY("Camel's Aggregator in memory");

    final String label;

    SumWay(String label) {
        this.label = label;
    }

    boolean isDirect() {
        return compareTo(DIRECT_FOLDER) >= 0;
    }

    String pipeline(Sums sums, KafkaWay.Job job, Path state) {
        String options = this == FIELDS || isDirect()
                ? sums.withoutScript()
                : this == GLOBAL
                        ? "script: " + sums.globalScript()
                        : "partialAggregation: true, script: " + sums.partialScript();
        return "{name: %s, state: '%s', pipeline: [{type: aggregate, input: %s, output: %s, configuration: {%s}}]}"
                .formatted(
                        job.out(),
                        this == DIRECT_MEMORY ? "memory" : state,
                        job.in(),
                        isDirect() ? "direct:out" : job.out(),
                        options);
    }

    /** A processor with a cached RocksDB store: the DSL's aggregate cannot close a group at a size. */
    private void streams(Sums sums, KafkaWay.Job job, Path state) {
        Serde<byte[]> bytes = Serdes.ByteArray();
        StreamsBuilder topology = new StreamsBuilder();
        topology.addStateStore(Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore("open"), bytes, bytes)
                .withCachingEnabled());
        topology.stream(job.in(), Consumed.with(bytes, bytes))
                .processValues(() -> new Summing(sums), "open")
                .to(job.out(), Produced.with(bytes, bytes));
        Properties settings = new Properties();
        settings.putAll(
                Map.of("bootstrap.servers", job.brokers(), "application.id", job.out(), "state.dir", state.toString()));
        if (this == STREAMS_TUNED) {
            // By default it pauses a partition at 1,000 buffered records, and may then wait for a fetch of the others.
            settings.putAll(Map.of(
                    "fetch.max.wait.ms",
                    5,
                    "buffered.records.per.partition",
                    30_000,
                    "max.poll.records",
                    5000,
                    "batch.size",
                    256 << 10));
        }
        new KafkaStreams(topology.build(), settings).start();
    }

    static final class Summing extends ContextualFixedKeyProcessor<byte[], byte[], byte[]> {
        private final Sums sums;
        private KeyValueStore<byte[], byte[]> open;

        Summing(Sums sums) {
            this.sums = sums;
        }

        @Override
        public void process(FixedKeyRecord<byte[], byte[]> record) {
            open = open != null ? open : context().getStateStore("open");
            ByteBuffer before = ByteBuffer.wrap(requireNonNullElse(open.get(record.key()), new byte[12]));
            long sum = before.getLong() + sums.read(record.value());
            int count = before.getInt() + 1;
            open.put(
                    record.key(),
                    count == sums.size()
                            ? null
                            : ByteBuffer.allocate(12).putLong(sum).putInt(count).array());
            if (count == sums.size()) {
                context().forward(record.withValue(("{\"n\":" + sum + "}").getBytes(UTF_8)));
            }
        }
    }

    /** Keeps each group's list, as the global script does. */
    @SuppressWarnings("unchecked")
    private void addAggregator(RouteBuilder routes, Sums sums, Path state) {
        routes.from("direct:in")
                .aggregate(routes.header(KafkaHeaders.KEY), (group, next) -> {
                    byte[] value = next.getMessage().getBody(byte[].class);
                    if (group == null) {
                        next.getMessage().setBody(new ArrayList<>(List.of(value)));
                        return next;
                    }
                    group.getMessage().getBody(List.class).add(value);
                    return group;
                })
                .aggregationRepository(
                        this == LEVELDB
                                ? new LevelDBAggregationRepository("groups", state.toString())
                                : new MemoryAggregationRepository())
                .completionSize(sums.size())
                .setBody(group -> "{\"n\":"
                        + ((List<byte[]>) group.getMessage().getBody())
                                .stream().mapToLong(sums::read).sum() + "}")
                .to("direct:out");
    }

    /** No broker is involved. It prints its own rate. */
    private void runDirect(Sums sums, KafkaWay.Job job, Path state) throws Exception {
        CamelContext context = new DefaultCamelContext();
        AtomicLong right = new AtomicLong();
        context.getRegistry().bind("sums", pipeline(sums, job, state));
        RouteBuilder.addRoutes(context, routes -> {
            routes.from("direct:out").process(result -> {
                String body = result.getMessage().getBody(String.class);
                long sum = Long.parseLong(body, "{\"n\":".length(), body.length() - 1, 10);
                right.addAndGet(sums.isSum(result.getMessage().getHeader(KafkaHeaders.KEY, Long.class), sum) ? 1 : 0);
            });
            if (this == LEVELDB || this == CAMEL_MEMORY) {
                addAggregator(routes, sums, state);
            } else {
                routes.from("direct:in").to("transform:bean:sums");
            }
        });
        context.start();
        ProducerTemplate template = context.createProducerTemplate();
        // The same records again and again: a whole number of times each key's group.
        int round = sums.keys() * sums.size();
        byte[][] values = IntStream.range(0, Math.max(round, 5000) / round * round)
                .mapToObj(sums::value)
                .toArray(byte[][]::new);
        double rate = 0;
        long sent = 0;
        // A warm-up, then the measurement.
        for (int phase = 0; phase < 2; phase++) {
            long first = sent;
            long start = System.nanoTime();
            while (System.nanoTime() - start < 6e9) {
                for (int index = 0; index < values.length; index++) {
                    template.sendBodyAndHeader(
                            "direct:in", values[index], KafkaHeaders.KEY, sums.number(index) % sums.keys());
                }
                sent += values.length;
                long released = sent / sums.size();
                await().pollInSameThread()
                        .pollDelay(Duration.ZERO)
                        .pollInterval(Duration.ofMillis(1))
                        .until(() -> right.get() >= released);
            }
            rate = (double) (sent - first) * 1e9 / (double) (System.nanoTime() - start);
        }
        System.out.println(rate);
        context.stop();
    }

    public static void main(String[] arguments) throws Exception {
        SumWay way = valueOf(arguments[0]);
        Sums sums = Sums.parse(arguments[1]);
        KafkaWay.Job job = new KafkaWay.Job(arguments[2], arguments[3], arguments[4]);
        Path state = Path.of(arguments[5]);
        if (way.isDirect()) {
            way.runDirect(sums, job, state);
            return;
        } else if (way == STREAMS || way == STREAMS_TUNED) {
            way.streams(sums, job, state);
        } else {
            CamelContext context = job.camel();
            PluginHelper.getRoutesLoader(context)
                    .loadRoutes(ResourceHelper.fromString("sums.transform.yaml", way.pipeline(sums, job, state)));
            context.start();
        }
        new CountDownLatch(1).await();
    }
}
