package io.github.cameltransform.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameltransform.delivery.Broker;
import io.github.cameltransform.delivery.Child;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Times each {@link StreamsWay} on six partitions. The timed records wait in an open transaction while the instances warm up,
 * so that they are timed from the first record that they can read to their last result.
 */
final class StreamsBenchmark {
    private static final int PARTITIONS = 6;
    private static final int RECORDS = 1_500_000;
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final Path STATE = Path.of("target/benchmark-state");

    private final Broker broker;
    private final byte[][] orders = Workload.COMPUTE.records(4096, 500);
    private final byte[][] summed =
            IntStream.range(0, 20_000).mapToObj(StreamsWay.SUMS::value).toArray(byte[][]::new);

    private StreamsBenchmark(Broker broker) {
        this.broker = broker;
    }

    static String run() throws Exception {
        try (Broker broker = new Broker("log.segment.delete.delay.ms=0")) {
            StreamsBenchmark benchmark = new StreamsBenchmark(broker);
            StringBuilder table = new StringBuilder(
                    "| job | way | records a second | the first is faster by | CPU seconds a million: one instance | two | three |\n"
                            + "| --- ".repeat(7) + "|\n");
            benchmark.compare(table, false, List.of(StreamsWay.OURS, StreamsWay.BY_HAND, StreamsWay.TUNED));
            benchmark.compare(table, true, List.of(StreamsWay.values()));
            return table.toString();
        }
    }

    /** One instance has several rounds. Two and three have one each, and only ours and the fastest peer. */
    private void compare(StringBuilder table, boolean sums, List<StreamsWay> ways) throws Exception {
        Map<StreamsWay, List<TopicRate>> rounds = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (StreamsWay way : ways) {
                rounds.computeIfAbsent(way, _ -> new ArrayList<>()).add(measure(way, sums, 1));
            }
        }
        double ours = KafkaBenchmark.median(rounds.get(StreamsWay.OURS), TopicRate::perSecond);
        for (StreamsWay way : ways) {
            double rate = KafkaBenchmark.median(rounds.get(way), TopicRate::perSecond);
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %s | %,.0f | %.2fx | %.1f |",
                    way != StreamsWay.OURS ? "" : sums ? "sums" : "compute",
                    way.label,
                    rate,
                    ours / rate,
                    KafkaBenchmark.median(rounds.get(way), TopicRate::cpuPerMillion)));
            for (int instances = 2; instances <= 3; instances++) {
                table.append(
                        way == StreamsWay.OURS || way == ways.get(ways.size() - 1)
                                ? String.format(
                                        Locale.ROOT,
                                        " %.1f |",
                                        measure(way, sums, instances).cpuPerMillion())
                                : " |");
            }
            table.append('\n');
        }
    }

    private TopicRate measure(StreamsWay way, boolean sums, int instances) throws Exception {
        KafkaWay.Job job = new KafkaWay.Job(broker.address, broker.topic(PARTITIONS), broker.topic(PARTITIONS));
        List<Process> processes = new ArrayList<>();
        try (var producer = new KafkaProducer<>(
                broker.client(
                        "transactional.id",
                        job.in(),
                        "transaction.timeout.ms",
                        600_000,
                        "batch.size",
                        1 << 18,
                        "linger.ms",
                        5),
                new ByteArraySerializer(),
                new ByteArraySerializer())) {
            for (int instance = 0; instance < instances; instance++) {
                processes.add(new ProcessBuilder(
                                Child.JAVA,
                                "-Xms512m",
                                "-Xmx512m",
                                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                                "-cp",
                                System.getProperty("java.class.path"),
                                StreamsWay.class.getName(),
                                way.name(),
                                String.valueOf(sums),
                                job.brokers(),
                                job.in(),
                                job.out(),
                                STATE.resolve("instance-" + instance).toString())
                        .inheritIO()
                        .start());
            }
            await().atMost(Duration.ofMinutes(2))
                    .ignoreExceptions()
                    .until(
                            () -> broker
                                            .admin
                                            .describeConsumerGroups(List.of(job.out()))
                                            .all()
                                            .get()
                                            .get(job.out())
                                            .members()
                                            .stream()
                                            .filter(member -> !member.assignment()
                                                    .topicPartitions()
                                                    .isEmpty())
                                            .count()
                                    == instances);
            producer.initTransactions();
            fill(producer, job.in(), sums);
            finish(producer, job, sums, 1);
            fill(producer, job.in(), sums);
            long cpu = cpuNanos(processes);
            long start = System.nanoTime();
            finish(producer, job, sums, 2);
            TopicRate rate = new TopicRate(
                    RECORDS * 1e9 / (double) (System.nanoTime() - start),
                    (double) (cpuNanos(processes) - cpu) / 1e3 / RECORDS);
            System.out.println(way + ", sums " + sums + ", instances " + instances + ": " + rate);
            check(job.out(), sums);
            return rate;
        } finally {
            processes.forEach(process -> process.destroyForcibly().onExit().join());
            org.assertj.core.util.Files.delete(STATE.toFile());
            broker.admin
                    .deleteTopics(broker.admin.listTopics().names().get())
                    .all()
                    .get();
        }
    }

    /** The key is not the group, so every way must repartition. A group stays in one partition, and so in order. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void fill(KafkaProducer<byte[], byte[]> producer, String topic, boolean sums) {
        producer.beginTransaction();
        byte[][] values = sums ? summed : orders;
        for (int n = 0; n < RECORDS; n++) {
            producer.send(new ProducerRecord<>(
                    topic,
                    n % StreamsWay.SUMS.keys() % PARTITIONS,
                    String.valueOf(n).getBytes(UTF_8),
                    values[n % values.length]));
        }
        producer.flush();
    }

    /** The output's offsets also count the markers of transactions, which are a few in a thousand. */
    private void finish(KafkaProducer<byte[], byte[]> producer, KafkaWay.Job job, boolean sums, int fills)
            throws Exception {
        producer.commitTransaction();
        long results = (long) fills * RECORDS / (sums ? StreamsWay.SUMS.size() : 1);
        await().pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(3))
                .until(() -> TopicRate.size(broker, job.out(), PARTITIONS) >= results);
    }

    private static long cpuNanos(List<Process> processes) {
        return processes.stream()
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElseThrow().toNanos())
                .sum();
    }

    private void check(String topic, boolean sums) throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        for (ConsumerRecord<byte[], byte[]> record : broker.read(topic, 100)) {
            int key = Integer.parseInt(new String(record.key(), UTF_8));
            JsonNode result = mapper.readTree(record.value());
            assertThat(
                            sums
                                    ? StreamsWay.SUMS.isSum(key, result.get("n").longValue())
                                    : result.equals(mapper.readTree(KafkaWay.byHand(orders[key % orders.length]))))
                    .isTrue();
        }
    }
}
