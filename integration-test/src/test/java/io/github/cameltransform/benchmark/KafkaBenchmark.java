package io.github.cameltransform.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameltransform.delivery.Broker;
import io.github.cameltransform.delivery.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Times each way on one broker and one input topic, by watching its output topic grow. */
final class KafkaBenchmark {
    private static final int RECORDS = 4_000_000;
    private static final int WARM_UP_RECORDS = 2_000_000;

    private static final int ROUNDS = 3;

    private final Broker broker;
    private final String in;
    private final byte[][] values = Workload.COMPUTE.records(4096, 500);

    private KafkaBenchmark(Broker broker) throws Exception {
        this.broker = broker;
        in = broker.topic(4);
        for (int from = 0; from < RECORDS; from += 100_000) {
            broker.send(IntStream.range(from, from + 100_000)
                    .mapToObj(n ->
                            new ProducerRecord<>(in, String.valueOf(n).getBytes(UTF_8), values[n % values.length])));
        }
    }

    static String run() throws Exception {
        try (Broker broker = new Broker("log.segment.delete.delay.ms=0")) {
            return new KafkaBenchmark(broker).table();
        }
    }

    private String table() throws Exception {
        Map<String, List<TopicRate>> results = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (KafkaWay way : KafkaWay.values()) {
                results.computeIfAbsent(way.label, _ -> new ArrayList<>()).add(measure(way, false));
                if (way == KafkaWay.PIPELINE) {
                    results.computeIfAbsent("the command", _ -> new ArrayList<>())
                            .add(measure(way, true));
                }
            }
        }
        double base = median(results.get(KafkaWay.PIPELINE.label), TopicRate::perSecond);
        StringBuilder table = new StringBuilder(
                "| way | records a second | CPU seconds a million | the first row is faster by |\n| --- | --- | --- | --- |\n");
        results.forEach((label, rounds) -> {
            double rate = median(rounds, TopicRate::perSecond);
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %,.0f | %.1f | %.2fx |\n",
                    label,
                    rate,
                    median(rounds, TopicRate::cpuPerMillion),
                    base / rate));
        });
        return table.toString();
    }

    static double median(List<TopicRate> rounds, ToDoubleFunction<TopicRate> figure) {
        return rounds.stream().mapToDouble(figure).sorted().toArray()[rounds.size() / 2];
    }

    private TopicRate measure(KafkaWay way, boolean asCommand) throws Exception {
        KafkaWay.Job job = new KafkaWay.Job(broker.address, in, broker.topic(4));
        Path file = Files.writeString(Files.createTempFile("job", ".yaml"), job.pipeline());
        List<String> command = asCommand
                ? List.of(
                        Child.PROJECT
                                .resolve("cli/target/camel-transform/bin/camel-transform")
                                .toString(),
                        "run",
                        file.toString(),
                        "--kafka",
                        job.brokers())
                : List.of(
                        Child.JAVA,
                        "-Xms512m",
                        "-Xmx512m",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                        "-cp",
                        System.getProperty("java.class.path"),
                        KafkaWay.class.getName(),
                        way.name(),
                        job.brokers(),
                        job.in(),
                        job.out());
        Process process = new ProcessBuilder(command).inheritIO().start();
        try {
            // Short of the end, where a last batch may linger.
            TopicRate result = TopicRate.measure(
                    process, broker, job.out(), WARM_UP_RECORDS, RECORDS - 100_000, Duration.ofSeconds(15));
            System.out.println(way + (asCommand ? " as the command: " : ": ") + result);
            check(way, job.out());
            return result;
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(file);
            broker.admin.deleteTopics(List.of(job.out())).all().get();
        }
    }

    /** That the way has done the job. */
    private void check(KafkaWay way, String topic) throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        for (ConsumerRecord<byte[], byte[]> record : broker.read(topic, 100)) {
            byte[] given = values[Integer.parseInt(new String(record.key(), UTF_8)) % values.length];
            assertThat(mapper.readTree(record.value()))
                    .isEqualTo(mapper.readTree(way == KafkaWay.CLIENTS ? given : KafkaWay.byHand(given)));
        }
    }
}
