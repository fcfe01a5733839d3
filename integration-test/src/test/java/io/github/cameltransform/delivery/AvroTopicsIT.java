package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroTopicsIT extends TopicTestSupport {
    private static final Schema ORDER = SchemaBuilder.record("Order")
            .fields()
            .requiredInt("n")
            .requiredString("card")
            .endRecord();
    private static final Schema TIDY = SchemaBuilder.record("Order")
            .fields()
            .requiredInt("n")
            .requiredLong("share")
            .endRecord();
    private static final String INPUT =
            "{name: IN, schema: {type: avro, schema: '" + ORDER + "'}, keySchema: {type: avro, schema: '\"string\"'}}";
    private static final String STEPS =
            "[{type: compute, input: IN, configuration: {fields: [{name: value.share, expression: 6 / value.n}]}}, {type: drop-fields, output: OUT, configuration: {fields: [card]}}]";
    private static final String FRAMED = "options: {consumer.value.deserializer: '" + Framed.class.getName()
            + "', producer.value.serializer: '" + Framed.class.getName() + "'}";

    /** Works as a schema registry's serializers do: a zero and the schema's number stand in front of each value. */
    public static final class Framed implements Serializer<GenericRecord>, Deserializer<GenericRecord> {
        static final List<Schema> REGISTERED = new CopyOnWriteArrayList<>(List.of(ORDER));

        @Override
        public void configure(Map<String, ?> settings, boolean isKey) {}

        @Override
        public byte[] serialize(String topic, GenericRecord record) {
            if (!REGISTERED.contains(record.getSchema())) {
                REGISTERED.add(new Schema.Parser().parse(record.getSchema().toString()));
            }
            byte[] bytes = bytes(record.getSchema(), record);
            return ByteBuffer.allocate(5 + bytes.length)
                    .put((byte) 0)
                    .putInt(REGISTERED.indexOf(record.getSchema()))
                    .put(bytes)
                    .array();
        }

        @Override
        public GenericRecord deserialize(String topic, byte[] bytes) {
            if (bytes[0] != 0) {
                throw new SerializationException("no zero in front");
            }
            return (GenericRecord)
                    read(REGISTERED.get(ByteBuffer.wrap(bytes).getInt(1)), Arrays.copyOfRange(bytes, 5, bytes.length));
        }

        @Override
        public void close() {}
    }

    private static GenericRecord order(int n) {
        GenericRecord record = new GenericData.Record(ORDER);
        record.put("n", n);
        record.put("card", "4111");
        return record;
    }

    private static byte[] bytes(Schema schema, Object datum) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<>(schema).write(datum, EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    private static Object read(Schema schema, byte[] bytes) {
        try {
            return new GenericDatumReader<>(schema)
                    .read(null, DecoderFactory.get().binaryDecoder(bytes, null));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static byte[] plain(int n) {
        return bytes(ORDER, order(n));
    }

    private static byte[] framed(int n) {
        return new Framed().serialize("", order(n));
    }

    private void send(String topic, byte[]... values) throws Exception {
        broker.send(Stream.of(values).map(value -> new ProducerRecord<>(topic, 0, "\2k".getBytes(UTF_8), value)));
    }

    @Test
    void declaredSchemasReadAndWriteAndWhatFitsNeitherIsADeadLetter() throws Exception {
        send(in, plain(2), framed(1), plain(4), null, plain(3));
        startFile("errors: {on-failure: dead-letter}\ntopics: [" + INPUT
                + ", {name: OUT, schema: {type: avro, schema: '" + TIDY + "'}}]\npipeline: " + STEPS);
        broker.awaitCommitted(name, 5);

        assertThat(broker.read(out))
                .extracting(record -> text(record.key()) + (record.value() == null ? null : read(TIDY, record.value())))
                .containsExactly("\2k{\"n\": 2, \"share\": 3}", "\2knull", "\2k{\"n\": 3, \"share\": 2}");
        List<ConsumerRecord<byte[], byte[]>> dead = broker.read(in + "-deadletter");
        assertThat(dead).extracting(ConsumerRecord::value).containsExactly(framed(1), plain(4));
        assertThat(headers(dead.get(0)).toString()).contains("broken-avro", "schema registry");
        assertThat(headers(dead.get(1)).toString()).contains("value.share", "does not fit long");
    }

    @Test
    void aTopicWithoutASchemaGetsWhatIsUnchangedAsItCameAndNothingElse() throws Exception {
        String json = broker.topic(1);
        send(in, plain(1), plain(2), plain(3));
        startFile("topics: [" + INPUT + ", {name: " + json
                + ", schema: {type: json}, keySchema: {type: string}}]\npipeline: [{type: dispatch, input: IN, configuration: {routes: [{when: value.n == 2, destination: "
                + json
                + "}]}}, {type: drop-fields, output: OUT, configuration: {when: value.n == 3, fields: [card]}}]");

        assertThat(awaitFailure()).contains("offset 2", "declare its schema");
        assertThat(broker.read(out))
                .extracting(record -> text(record.key()) + text(record.value()))
                .containsExactly("\2k" + text(plain(1)));
        assertThat(broker.read(json))
                .extracting(record -> text(record.key()) + text(record.value()))
                .containsExactly("k{\"n\":2,\"card\":\"4111\"}");
        assertThat(broker.committed(name)).isEqualTo(2);
    }

    @Test
    void serializersGetTheEvolvedSchemaAndWhatTheyCannotReadIsADeadLetter() throws Exception {
        send(in, framed(4), plain(1), framed(2));
        startFile("errors: {on-failure: dead-letter}\ntopics: [{name: IN, " + FRAMED + "}, {name: OUT, " + FRAMED
                + "}]\npipeline: " + STEPS);
        broker.awaitCommitted(name, 3);

        assertThat(broker.read(out))
                .extracting(
                        record -> new Framed().deserialize(out, record.value()).toString())
                .containsExactly("{\"n\": 4, \"share\": 1.5}", "{\"n\": 2, \"share\": 3.0}");
        assertThat(broker.read(in + "-deadletter")).singleElement().satisfies(letter -> {
            assertThat(letter.value()).isEqualTo(plain(1));
            assertThat(headers(letter).toString()).contains("unreadable", "SerializationException");
        });
    }

    @Test
    void whatADeserializerRefusesIsNeverSkippedEvenIfNoStepReadsIt() throws Exception {
        send(in, framed(1), plain(1));
        startFile("errors: {on-failure: skip}\ntopics: [{name: IN, " + FRAMED
                + "}]\npipeline: [{type: filter, input: IN, output: OUT, configuration: {condition: 'true'}}]");

        assertThat(awaitFailure()).contains("offset 1", "the deserializer threw");
        assertThat(broker.read(out)).extracting(ConsumerRecord::value).containsExactly(framed(1));
        assertThat(broker.committed(name)).isEqualTo(1);
    }

    @Test
    void keyedStepsReadBothInputsOfAJoinAndWriteByTheOutputsSchema() throws Exception {
        String right = broker.topic(4);
        send(in, plain(1), plain(2));
        send(right, plain(10));
        startFile("state: memory\ntopics: [" + INPUT + ", " + INPUT.replace("IN", right) + ", {name: OUT, " + FRAMED
                + ", schema: {type: avro, schema: '" + TIDY
                + "'}}]\npipeline: [{type: join, input: IN, configuration: {with: " + right
                + "}}, {type: aggregate, output: OUT, configuration: {size: 2, fields: [{name: n, function: count}, {name: share, function: sum, expression: \"value.n + value."
                + right + "_n\"}]}}]");

        Child.soon()
                .untilAsserted(() -> assertThat(broker.read(out))
                        .extracting(record ->
                                new Framed().deserialize(out, record.value()).toString())
                        .containsExactly("{\"n\": 2, \"share\": 23}"));
    }

    @Test
    void theCommandSendsAFileThroughTheTopicsSchemaAndSerializer(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("in.jsonl"), "{\"n\":2,\"card\":\"x\"}\n{\"n\":4,\"card\":\"y\"}\n");
        Files.writeString(
                folder.resolve("p.yaml"),
                named("errors: {on-failure: dead-letter}\ntopics: [{name: OUT, schema: {type: avro, schema: '" + TIDY
                        + "'}}, {name: IN-deadletter, creation-mode: create-if-not-exists, options: {producer.value.serializer: org.apache.kafka.common.serialization.LongSerializer}}]\npipeline: "
                        + STEPS));
        try (Child command = new Child(folder, "p.yaml", "--input", "in.jsonl", "--kafka", broker.address)) {
            command.finish(0);
        }

        assertThat(broker.read(out))
                .extracting(record -> read(TIDY, record.value()).toString())
                .containsExactly("{\"n\": 2, \"share\": 3}");
        assertThat(broker.values(in + "-deadletter")).containsExactly("{\"n\":4,\"card\":\"y\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
        ["null","bytes"]  ~ 020861626364
        ["long","string"] ~ 002a
        ["null","string"] ~ 00
        ["null","string"] ~ 02047b6f
        """)
    void whatIsNoRecordKeepsItsBytesToo(String schema, String hex) throws Exception {
        byte[] bytes = HexFormat.of().parseHex(hex);
        String declared =
                "schema: {type: avro, schema: '" + schema + "'}, keySchema: {type: avro, schema: '" + schema + "'}";
        String undeclared = broker.topic(1);
        broker.send(
                Stream.of(0, 1).map(partition -> new ProducerRecord<>(in, partition, 5L + partition, bytes, bytes)));
        startFile("topics: [{name: IN, " + declared + "}, {name: OUT, " + declared
                + "}]\npipeline: [{type: dispatch, input: IN, output: OUT, configuration: {routes: [{when: eventTime == 5, destination: "
                + undeclared + "}]}}]");
        broker.awaitCommitted(name, 2);

        for (String topic : List.of(out, undeclared)) {
            assertThat(broker.read(topic))
                    .extracting(record -> text(record.key()) + " " + text(record.value()))
                    .containsExactly(text(bytes) + " " + text(bytes));
        }
    }

    @Test
    void eachOfSeveralTopicsIsReadAndWrittenItsOwnWay() throws Exception {
        String second = broker.topic(1);
        String registered = broker.topic(1);
        send(in, framed(1));
        broker.send(Stream.of(new ProducerRecord<>(second, plain(2))));
        startFile("topics: [{name: IN, " + FRAMED + "}, " + INPUT.replace("IN", second)
                + ", {name: OUT, schema: {type: json}}, {name: " + registered + ", " + FRAMED
                + "}]\npipeline: [{type: drop-fields, input: 'kafka:IN," + second
                + "', configuration: {fields: [card]}}, {type: dispatch, output: OUT, configuration: {routes: [{when: value.n == 2, destination: "
                + registered + "}]}}]");
        broker.awaitCommitted(name, 2);

        assertThat(broker.values(out)).containsExactly("{\"n\":1}");
        assertThat(broker.read(registered))
                .extracting(
                        record -> new Framed().deserialize(out, record.value()).toString())
                .containsExactly("{\"n\": 2}");
    }

    @Test
    void countsGoToATopicWithoutASchemaAsJson() throws Exception {
        send(in, plain(1), plain(2));
        startFile("state: memory\ntopics: [" + INPUT
                + "]\npipeline: [{type: count, input: IN, output: OUT, configuration: {by: value.card}}]");
        broker.awaitCommitted(name, 2);

        assertThat(broker.read(out))
                .extracting(record -> text(record.key()) + text(record.value()))
                .containsExactly("4111{\"count\":1}", "4111{\"count\":2}");
    }
}
