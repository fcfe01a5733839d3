package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameltransform.camel.TransformConstants;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A real broker in a child JVM, and plain clients to fill and read its topics. */
public final class Broker implements AutoCloseable {
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static Broker shared;

    private final Path folder;
    private final List<String> settings;
    private Process process;
    public final String address;
    public final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;

    public Broker(String... settings) throws IOException {
        this.folder = Files.createTempDirectory("broker");
        this.settings = List.of(settings);
        address = start();
        admin = Admin.create(client());
        producer = new KafkaProducer<>(
                client("linger.ms", 5, "batch.size", 1 << 18, "max.request.size", 1 << 23),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    /** The one that most tests use. It creates no topic unasked. */
    static synchronized Broker shared() {
        if (shared == null) {
            try {
                shared = new Broker("auto.create.topics.enable=false");
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    String start() throws IOException {
        List<String> command = new ArrayList<>(List.of(Child.JAVA, "-Xmx768m", "-XX:+UseSerialGC"));
        // It is compiled as this JVM is: quickly for tests, and fully for benchmarks.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("-XX:TieredStopAtLevel"))
                .forEach(command::add);
        command.add("-jar");
        command.add(Child.PROJECT.resolve("examples/kafka/target/broker.jar").toString());
        command.add(folder.toString());
        command.addAll(settings);
        Path log = folder.resolve("log.txt");
        process = new ProcessBuilder(command).redirectError(log.toFile()).start();
        String printed = process.inputReader(UTF_8).readLine();
        assertThat(printed)
                .as("the address; the broker said: %s", Files.readString(log))
                .isNotNull();
        return printed;
    }

    /** Its connections stay open, and nothing answers. */
    void freeze() throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    public Map<String, Object> client(Object... namesAndValues) {
        Map<String, Object> all = new HashMap<>(Map.of("bootstrap.servers", address));
        for (int index = 0; index < namesAndValues.length; index += 2) {
            all.put((String) namesAndValues[index], namesAndValues[index + 1]);
        }
        return all;
    }

    public static String name(String prefix) {
        return prefix + NAMES.incrementAndGet();
    }

    public String topic(int partitions) throws Exception {
        return topic(name("topic"), partitions, Map.of());
    }

    String topic(String name, int partitions, Map<String, String> config) throws Exception {
        admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(config)))
                .all()
                .get();
        // A first send that overtakes the partition's leader can leave a producer stuck out of sequence.
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .ignoreExceptions()
                .until(() -> ends(name).size() == partitions);
        return name;
    }

    public Map<TopicPartition, Long> ends(String topic) {
        try (KafkaConsumer<byte[], byte[]> consumer = consumer()) {
            return consumer.endOffsets(consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList());
        }
    }

    public long size(String topic) {
        return ends(topic).values().stream().mapToLong(Long::longValue).sum();
    }

    private KafkaConsumer<byte[], byte[]> consumer() {
        return new KafkaConsumer<>(
                client(
                        "allow.auto.create.topics",
                        false,
                        "auto.offset.reset",
                        "earliest",
                        "isolation.level",
                        "read_committed",
                        "fetch.max.wait.ms",
                        10),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
    }

    public void send(Stream<ProducerRecord<byte[], byte[]>> records) throws Exception {
        for (Future<RecordMetadata> sent : records.map(producer::send).toList()) {
            sent.get();
        }
    }

    void send(String topic, String... values) throws Exception {
        send(Stream.of(values).map(value -> new ProducerRecord<>(topic, 0, null, value.getBytes(UTF_8))));
    }

    /** Sends {"n":from} and so on, without keys, to four partitions in turn. */
    void sendNumbers(String topic, int from, int to) throws Exception {
        send(IntStream.range(from, to)
                .mapToObj(n -> new ProducerRecord<>(topic, n % 4, null, ("{\"n\":" + n + "}").getBytes(UTF_8))));
    }

    /** All that the topic holds now. */
    List<ConsumerRecord<byte[], byte[]>> read(String topic) {
        return read(topic, Integer.MAX_VALUE);
    }

    public List<ConsumerRecord<byte[], byte[]>> read(String topic, int enough) {
        Map<TopicPartition, Long> ends = ends(topic);
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        try (KafkaConsumer<byte[], byte[]> consumer = consumer()) {
            consumer.assign(ends.keySet());
            while (records.size() < enough
                    && ends.keySet().stream()
                            .anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
        }
        return records;
    }

    List<String> values(String topic) {
        return read(topic).stream()
                .map(record -> new String(record.value(), UTF_8))
                .toList();
    }

    static int number(String value) {
        int start = value.indexOf("\"n\":") + 4;
        return Integer.parseInt(value.substring(start).split("[,}]", 2)[0]);
    }

    /** Checks that the topic has each number below the count, and that each partition's first came in their order. */
    int assertHasAllInOrder(String topic, int count) {
        BitSet seen = new BitSet();
        List<String> values = values(topic);
        for (String value : values) {
            int n = number(value);
            if (n >= 4 && !seen.get(n - 4)) {
                throw new AssertionError(n + " came before " + (n - 4));
            }
            seen.set(n);
        }
        assertThat(seen.nextClearBit(0)).as("the first missing number").isEqualTo(count);
        return values.size() - count;
    }

    /** Checks that the topic has just these keys and values, and that a result which was sent twice has one id. */
    void assertHasResults(String topic, Set<String> expected) {
        Map<String, String> idOfResult = new HashMap<>();
        List<ConsumerRecord<byte[], byte[]>> written = read(topic);
        for (ConsumerRecord<byte[], byte[]> record : written) {
            String id = new String(
                    record.headers().lastHeader(TransformConstants.RESULT_ID).value(), UTF_8);
            assertThat(idOfResult.computeIfAbsent(
                            new String(record.key(), UTF_8) + " " + new String(record.value(), UTF_8), _ -> id))
                    .isEqualTo(id);
        }
        assertThat(idOfResult.keySet().stream()
                        .filter(result -> !expected.contains(result))
                        .limit(10))
                .isEmpty();
        assertThat(idOfResult.size())
                .isEqualTo(expected.size())
                .isEqualTo(Set.copyOf(idOfResult.values()).size());
        System.out.println(
                topic + ": " + expected.size() + " results, " + (written.size() - expected.size()) + " sent twice");
    }

    List<String> groups() throws Exception {
        return admin.listConsumerGroups().all().get().stream()
                .map(group -> group.groupId())
                .toList();
    }

    /** The sum of a group's offsets. */
    public long committed(String group) throws Exception {
        return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    void awaitCommitted(String group, long sum) {
        Child.soon().untilAsserted(() -> assertThat(committed(group)).isEqualTo(sum));
    }

    /** How many partitions each of a group's members has. */
    List<Integer> shares(String group) throws Exception {
        return admin.describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
                .map(member -> member.assignment().topicPartitions().size())
                .toList();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
        kill();
        org.assertj.core.util.Files.delete(folder.toFile());
    }
}
