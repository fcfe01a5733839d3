package io.github.cameltransform.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.delivery.Broker;
import io.github.cameltransform.delivery.Child;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Times {@link Sums} for each way, all on one broker, and holds a million groups open in a small heap. */
final class AggregateBenchmark {
    private static final int RECORDS = 4_500_000;
    private static final int ROUNDS = 3;
    private static final Path STATE = Path.of("target/benchmark-state");

    private static final String HEAD =
            "| job | way | records a second | against the peer |\n| --- | --- | --- | --- |\n";

    private final Broker broker;

    private AggregateBenchmark(Broker broker) {
        this.broker = broker;
    }

    static String run() throws Exception {
        try (Broker broker = new Broker("log.segment.delete.delay.ms=0")) {
            AggregateBenchmark benchmark = new AggregateBenchmark(broker);
            StringBuilder table = new StringBuilder(HEAD);
            benchmark.compare(table, new Sums(false, 2, 5), SumWay.GLOBAL, SumWay.PARTIAL, SumWay.LEVELDB);
            benchmark.compare(table, new Sums(false, 2, 1000), SumWay.GLOBAL, SumWay.PARTIAL, SumWay.LEVELDB);
            benchmark.compare(table, new Sums(true, 2, 5), SumWay.GLOBAL, SumWay.PARTIAL, SumWay.LEVELDB);
            benchmark.compare(table, new Sums(true, 2, 1000), SumWay.GLOBAL, SumWay.LEVELDB);

            benchmark.compare(table, new Sums(true, 300_000, 5), SumWay.FIELDS, SumWay.STREAMS);
            benchmark.compare(table, new Sums(true, 1000, 5), SumWay.DIRECT_FOLDER, SumWay.LEVELDB);
            benchmark.compare(table, new Sums(true, 1000, 5), SumWay.DIRECT_MEMORY, SumWay.CAMEL_MEMORY);
            return table + "\n" + benchmark.millionKeys();
        }
    }

    static String againstStreams() throws Exception {
        try (Broker broker = new Broker()) {
            StringBuilder table = new StringBuilder(HEAD);
            new AggregateBenchmark(broker)
                    .compare(table, new Sums(true, 1000, 5), SumWay.FIELDS, SumWay.STREAMS_TUNED, SumWay.STREAMS);
            return table.toString();
        }
    }

    private String fill(Sums sums, int records) throws Exception {
        String topic = broker.topic(4);
        for (int from = 0; from < records; from += 100_000) {
            broker.send(IntStream.range(from, from + 100_000)
                    .mapToObj(n -> new ProducerRecord<>(topic, sums.key(n), sums.value(n))));
        }
        return topic;
    }

    /** The last way is the peer. */
    private void compare(StringBuilder table, Sums sums, SumWay... ways) throws Exception {
        String in = fill(sums, ways[0].isDirect() ? 0 : RECORDS);
        double[][] rates = new double[ways.length][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int way = 0; way < ways.length; way++) {
                rates[way][round] = measure(ways[way], sums, in);
                System.out.printf(Locale.ROOT, "%s, %s: %,.0f%n", sums, ways[way], rates[way][round]);
            }
        }
        Stream.of(rates).forEach(Arrays::sort);
        for (int way = 0; way < ways.length; way++) {
            double rate = rates[way][ROUNDS / 2];
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %s | %,.0f | %.2fx |\n",
                    way == 0 ? sums : "",
                    ways[way].label,
                    rate,
                    rate / rates[ways.length - 1][ROUNDS / 2]));
        }
        broker.admin.deleteTopics(List.of(in)).all().get();
    }

    private double measure(SumWay way, Sums sums, String in) throws Exception {
        String out = broker.topic(4);
        Process process = new ProcessBuilder(
                        Child.JAVA,
                        "-Xms512m",
                        "-Xmx512m",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SumWay.class.getName(),
                        way.name(),
                        sums.asArgument(),
                        broker.address,
                        in,
                        out,
                        STATE.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            if (way.isDirect()) {
                return Double.parseDouble(process.inputReader(UTF_8).readLine());
            }
            // With many keys, results come in waves. So both readings are taken as one ends, however long that takes.
            Duration phase = Duration.ofSeconds(sums.keys() > 1000 ? 300 : 15);
            long results = RECORDS / sums.size();
            long early = results / 200;
            double rate = TopicRate.measure(process, broker, out, results * 2 / 3 - early, results - early, phase)
                    .perSecond();
            for (ConsumerRecord<byte[], byte[]> result : broker.read(out, 100)) {
                long sum = Long.parseLong(new String(result.value(), UTF_8).replaceAll("\\D", ""));
                assertThat(sums.isSum(Long.parseLong(new String(result.key(), UTF_8)), sum))
                        .isTrue();
            }
            return rate * sums.size();
        } finally {
            process.destroyForcibly().waitFor();
            org.assertj.core.util.Files.delete(STATE.toFile());
        }
    }

    /** The command, on records that each open a group. */
    private String millionKeys() throws Exception {
        Sums sums = new Sums(true, 1_000_000, 5);
        String in = fill(sums, sums.keys());
        Path lines = Files.write(
                Files.createTempFile("keys", ".jsonl"),
                IntStream.range(0, sums.keys())
                        .mapToObj(n -> new String(sums.value(n), UTF_8))
                        .toList());
        Path pipeline = Files.createTempFile("keys", ".yaml");
        StringBuilder table = new StringBuilder(
                "| a million open groups, 512 MB heap | from a topic | from a file |\n| --- | --- | --- |\n");
        for (SumWay way : List.of(SumWay.GLOBAL, SumWay.FIELDS)) {
            Files.writeString(
                    pipeline, way.pipeline(sums, new KafkaWay.Job(broker.address, in, broker.topic(4)), STATE));
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %.1f s | %.1f s |\n",
                    way.label,
                    seconds(pipeline, "--kafka", broker.address, "--until-end"),
                    seconds(pipeline, "--input", lines.toString())));
            org.assertj.core.util.Files.delete(STATE.toFile());
        }
        Files.delete(lines);
        Files.delete(pipeline);
        return table.toString();
    }

    private static double seconds(Path pipeline, String... options) throws Exception {
        ProcessBuilder command =
                new ProcessBuilder(CommandBenchmark.COMMAND, "run", pipeline.toString()).redirectErrorStream(true);
        command.command().addAll(List.of(options));
        command.environment().put("JAVA_OPTS", "-Xmx512m");
        long start = System.nanoTime();
        Process process = command.start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("1000000 groups still open");
        assertThat(process.waitFor()).isZero();
        return (System.nanoTime() - start) / 1e9;
    }
}
