package io.github.cameltransform.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.delivery.Child;
import io.github.cameltransform.format.AvroFormat;
import io.github.cameltransform.format.RecordSchema;
import io.github.cameltransform.record.HostValues;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.camel.Processor;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.util.function.ThrowingFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Two computed fields and one removal on Avro, against a processor that rebuilds the record with GenericRecordBuilder. */
@State(Scope.Thread)
public class AvroBenchmark {
    private static final String STEPS = """
            pipeline:
              - type: compute
                input: in
                configuration:
                  fields:
                    - {name: value.total, expression: value.price * value.quantity, type: DOUBLE}
                    - {name: value.city, expression: "fn:uppercase(value.city)", type: STRING, optional: false}
              - {type: drop-fields, configuration: {fields: [card], part: value}}
            """;

    /** A topic's bytes in and out, or a GenericRecord, as a deserializer gives it. */
    @Param({"bytes", "record"})
    public String job;

    @Param({"160", "500", "5000"})
    public int size;

    @Param({"transform", "by hand", "empty route"})
    public String way;

    private DirectRoute route;
    private Schema output;
    private List<Schema.Field> kept;
    private List<Schema.Field> keptAs;
    private GenericDatumReader<GenericRecord> reader;
    private GenericDatumWriter<GenericRecord> writer;
    private BinaryDecoder decoder;
    private BinaryEncoder encoder;
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

    private Schema schema(boolean transformed) {
        SchemaBuilder.FieldAssembler<Schema> fields = SchemaBuilder.record("Order")
                .fields()
                .requiredLong("id")
                .requiredString("city")
                .requiredDouble("price")
                .requiredInt("quantity");
        fields = transformed ? fields : fields.requiredString("card");
        for (int index = 0; index < (size - 40) / 12; index++) {
            String name = "field" + index;
            fields = index % 3 == 0
                    ? fields.requiredString(name)
                    : index % 3 == 1 ? fields.optionalLong(name) : fields.optionalString(name);
        }
        return (transformed ? fields.optionalDouble("total") : fields).endRecord();
    }

    private static GenericRecord order(Schema schema, Random random) {
        GenericRecord record = new GenericData.Record(schema);
        for (Schema.Field field : schema.getFields()) {
            record.put(
                    field.pos(),
                    switch (field.schema().isUnion()
                            ? field.schema().getTypes().get(1).getType()
                            : field.schema().getType()) {
                        case LONG -> (Object) (long) random.nextInt();
                        case INT -> (Object) random.nextInt(20);
                        case DOUBLE -> (Object) (random.nextInt(10_000) / 100.0);
                        default -> "text " + random.nextInt();
                    });
        }
        return record;
    }

    private Schema prepare() {
        Schema input = schema(false);
        output = schema(true);
        kept = input.getFields().stream()
                .filter(field -> !Set.of("card", "city").contains(field.name()))
                .toList();
        keptAs = kept.stream().map(field -> output.getField(field.name())).toList();
        return input;
    }

    @Setup
    public void start() throws Exception {
        Schema input = prepare();
        reader = new GenericDatumReader<>(input);
        writer = new GenericDatumWriter<>(input);
        Random random = new Random(1);
        Object[] records = new Object[DirectRoute.RECORDS];
        for (int index = 0; index < records.length; index++) {
            byte[] bytes = encode(order(input, random));
            records[index] = job.equals("bytes") ? bytes : decode(bytes);
        }
        writer = new GenericDatumWriter<>(output);
        route = new DirectRoute(records);
        if (way.equals("transform")) {
            startPipeline(input);
        } else {
            boolean empty = way.equals("empty route");
            Processor rebuilding = exchange ->
                    exchange.getMessage().setBody(byHand(exchange.getMessage().getBody()));
            route.start(steps ->
                    sending(steps.process(empty ? exchange -> {} : rebuilding), empty ? body -> body : this::asBytes));
        }
        for (Object record : way.equals("empty route") ? new Object[0] : records) {
            assertThat(asBytes(route.sendNext())).isEqualTo(asBytes(byHand(record)));
        }
    }

    /** With bytes, a last processor does what a topic's endpoint does before it sends. */
    private void sending(RouteDefinition steps, ThrowingFunction<Object, Object, IOException> encoding) {
        if (job.equals("bytes")) {
            steps.process(exchange -> exchange.getMessage()
                    .setBody(encoding.apply(exchange.getMessage().getBody())));
        }
    }

    private void startPipeline(Schema input) throws Exception {
        if (!job.equals("bytes")) {
            route.startPipeline(STEPS);
            return;
        }
        RecordSchema topic = AvroFormat.find().orElseThrow().schema(output.toString());
        route.context
                .getRegistry()
                .bind("pipeline", STEPS + "topics: [{name: in, schema: {type: avro, schema: '" + input + "'}}]");
        route.start(steps ->
                sending(steps.to("transform:bean:pipeline"), body -> topic.encode(HostValues.STANDARD.store(body))));
    }

    private byte[] asBytes(Object result) throws IOException {
        return result instanceof byte[] bytes ? bytes : encode((GenericRecord) result);
    }

    private Object byHand(Object body) throws IOException {
        return rebuild(body instanceof byte[] bytes ? decode(bytes) : (GenericRecord) body);
    }

    private GenericRecord rebuild(GenericRecord record) {
        GenericRecordBuilder builder = new GenericRecordBuilder(output);
        for (int index = 0; index < kept.size(); index++) {
            builder.set(keptAs.get(index), record.get(kept.get(index).pos()));
        }
        return builder.set("total", (Double) record.get("price") * (Integer) record.get("quantity"))
                .set("city", record.get("city").toString().toUpperCase(Locale.ROOT))
                .build();
    }

    private GenericRecord decode(byte[] bytes) throws IOException {
        decoder = DecoderFactory.get().binaryDecoder(bytes, decoder);
        return reader.read(null, decoder);
    }

    private byte[] encode(GenericRecord record) throws IOException {
        buffer.reset();
        encoder = EncoderFactory.get().binaryEncoder(buffer, encoder);
        writer.write(record, encoder);
        encoder.flush();
        return buffer.toByteArray();
    }

    @Benchmark
    public Object send() throws Exception {
        return route.sendNext();
    }

    @TearDown
    public void stop() {
        route.close();
    }

    private static AvroBenchmark forFiles() {
        AvroBenchmark benchmark = new AvroBenchmark();
        benchmark.size = 500;
        return benchmark;
    }

    private static DataFileWriter<GenericRecord> container(Schema schema, File file) throws IOException {
        return new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())
                .setCodec(CodecFactory.deflateCodec(1))
                .create(schema, file);
    }

    /** The command's peer: the same job from one file to another, with the library alone. */
    public static void main(String[] files) throws IOException {
        AvroBenchmark job = forFiles();
        job.prepare();
        try (DataFileReader<GenericRecord> input =
                        new DataFileReader<>(new File(files[0]), new GenericDatumReader<>());
                DataFileWriter<GenericRecord> output = container(job.output, new File(files[1]))) {
            for (GenericRecord record : input) {
                output.append(job.rebuild(record));
            }
        }
    }

    static String files() throws Exception {
        Path folder = Files.createDirectories(Path.of("target/benchmark"));
        String input = folder.resolve("input.avro").toString();
        String output = folder.resolve("output.avro").toString();
        Schema schema = forFiles().prepare();
        try (DataFileWriter<GenericRecord> file = container(schema, new File(input))) {
            Random random = new Random(2);
            for (int index = 0; index < 1_000_000; index++) {
                file.append(order(schema, random));
            }
        }
        String pipeline =
                Files.writeString(folder.resolve("pipeline.yaml"), STEPS).toString();
        double ours = CommandBenchmark.median(
                        3, CommandBenchmark.COMMAND, "run", pipeline, "--input", input, "--output", output)
                .seconds();
        double byHand = CommandBenchmark.median(
                        3,
                        Child.JAVA,
                        "-cp",
                        System.getProperty("java.class.path"),
                        AvroBenchmark.class.getName(),
                        input,
                        output)
                .seconds();
        return String.format(
                Locale.ROOT,
                "| Avro, file to file | camel-transform | by hand | ratio |\n| --- | --- | --- | --- |\n| 1,000,000 records of 500 B | %.2f s | %.2f s | %.2fx |\n",
                ours,
                byHand,
                byHand / ours);
    }
}
