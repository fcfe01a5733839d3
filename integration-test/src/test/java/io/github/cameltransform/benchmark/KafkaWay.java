package io.github.cameltransform.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;

/** The compute job from topic to topic, as each contender does it. Each runs in a JVM of its own until it is killed. */
public enum KafkaWay {
    PIPELINE("a `*.transform.yaml` route") {
        @Override
        void start(Job job) throws Exception {
            CamelContext context = job.camel();
            PluginHelper.getRoutesLoader(context)
                    .loadRoutes(ResourceHelper.fromString(job.out + ".transform.yaml", job.pipeline()));
            context.start();
        }
    },
    OWN_ROUTE("`transform:` between two `transform-topic:` endpoints") {
        @Override
        void start(Job job) throws Exception {
            CamelContext context = job.camel();
            context.getRegistry().bind("job", Workload.COMPUTE.pipeline);
            RouteBuilder.addRoutes(
                    context,
                    routes -> routes.from("transform-topic:" + job.in)
                            .routeId(job.out)
                            .to("transform:bean:job")
                            .to("transform-topic:" + job.out));
            context.start();
        }
    },
    STOCK("stock camel-kafka, safely, with Jackson's tree") {
        @Override
        void start(Job job) throws Exception {
            CamelContext context = job.camel();
            String bytes = "org.apache.kafka.common.serialization.ByteArray";
            RouteBuilder.addRoutes(
                    context,
                    routes -> routes.from("kafka:" + job.in + "?groupId=" + job.out
                                    + "&autoCommitEnable=false&allowManualCommit=true&breakOnFirstError=true&autoOffsetReset=earliest"
                                    + "&kafkaManualCommitFactory=#class:org.apache.camel.component.kafka.consumer.DefaultKafkaManualCommitFactory"
                                    + "&keyDeserializer=" + bytes + "Deserializer&valueDeserializer=" + bytes
                                    + "Deserializer")
                            .setBody(exchange -> byHand(exchange.getMessage().getBody(byte[].class)))
                            .to("kafka:" + job.out + "?synchronous=true&keySerializer=" + bytes
                                    + "Serializer&valueSerializer=" + bytes + "Serializer"));
            context.start();
        }
    },
    STREAMS("Kafka Streams with Jackson's tree") {
        @Override
        void start(Job job) {
            streams(job, Map.of());
        }
    },
    STREAMS_TUNED("the same, with our batch and poll sizes") {
        @Override
        void start(Job job) {
            streams(job, Map.of("batch.size", 256 << 10, "max.poll.records", 5000));
        }
    },
    CLIENTS("plain kafka-clients, only copying (the limit)") {
        @Override
        @SuppressWarnings("FutureReturnValueIgnored")
        void start(Job job) {
            Map<String, Object> settings = Map.of(
                    "bootstrap.servers",
                    job.brokers,
                    "group.id",
                    job.out,
                    "auto.offset.reset",
                    "earliest",
                    "enable.auto.commit",
                    false,
                    "max.poll.records",
                    5000,
                    "batch.size",
                    256 << 10,
                    "linger.ms",
                    5);
            var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
            var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
            consumer.subscribe(List.of(job.in));
            while (true) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                    producer.send(new ProducerRecord<>(
                            job.out, null, record.timestamp(), record.key(), record.value(), record.headers()));
                }
                producer.flush();
                consumer.commitSync();
            }
        }
    };

    private static final ObjectMapper MAPPER = new ObjectMapper();

    final String label;

    record Job(String brokers, String in, String out) {
        String pipeline() {
            return Workload.COMPUTE.pipeline + "  input: " + in + "\n  output: " + out + "\n";
        }

        CamelContext camel() {
            CamelContext context = new DefaultCamelContext();
            context.getComponent("kafka", KafkaComponent.class)
                    .getConfiguration()
                    .setBrokers(brokers);
            return context;
        }
    }

    KafkaWay(String label) {
        this.label = label;
    }

    abstract void start(Job job) throws Exception;

    static byte[] byHand(byte[] value) {
        try {
            return MAPPER.writeValueAsBytes(Workload.COMPUTE.byHand((ObjectNode) MAPPER.readTree(value)));
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    private static void streams(Job job, Map<String, Object> tuning) {
        StreamsBuilder topology = new StreamsBuilder();
        topology.stream(job.in, Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                .mapValues(value -> byHand(value))
                .to(job.out, Produced.with(Serdes.ByteArray(), Serdes.ByteArray()));
        Properties settings = new Properties();
        settings.putAll(Map.of("bootstrap.servers", job.brokers, "application.id", job.out));
        settings.putAll(tuning);
        new KafkaStreams(topology.build(), settings).start();
    }

    public static void main(String[] arguments) throws Exception {
        valueOf(arguments[0]).start(new Job(arguments[1], arguments[2], arguments[3]));
        new CountDownLatch(1).await();
    }
}
