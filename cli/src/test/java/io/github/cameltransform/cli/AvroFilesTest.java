package io.github.cameltransform.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroFilesTest extends CommandTestSupport {
    private static final Schema LINE = SchemaBuilder.record("Line")
            .doc("A line")
            .fields()
            .requiredLong("n")
            .optionalString("note")
            .endRecord();
    private static final String COPY = "[{type: filter, configuration: {condition: 'true'}}]";

    private String container(String codec, int count) throws IOException {
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.setCodec(CodecFactory.fromString(codec))
                    .setSyncInterval(2000)
                    .create(LINE, new File(path("in.avro")));
            for (long n = 0; n < count; n++) {
                GenericRecord record = new GenericData.Record(LINE);
                record.put("n", n);
                record.put("note", n % 2 == 0 ? null : "odd");
                writer.append(record);
            }
        }
        return path("in.avro");
    }

    private List<GenericRecord> written() throws IOException {
        try (DataFileReader<GenericRecord> reader =
                new DataFileReader<>(new File(path("out.avro")), new GenericDatumReader<>())) {
            List<GenericRecord> records = new ArrayList<>();
            reader.forEach(records::add);
            return records;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "bzip2", "xz", "zstandard"})
    void everyCodecIsRead(String codec) throws IOException {
        Result result = run(COPY, "", "--input", container(codec, 3000));

        assertThat(result.output().lines())
                .hasSize(3000)
                .startsWith("{\"n\":0,\"note\":null}", "{\"n\":1,\"note\":\"odd\"}")
                .endsWith("{\"n\":2999,\"note\":\"odd\"}");
    }

    @Test
    void theFileGetsOneSchemaThatAllResultsFit() throws IOException {
        Result result = run(
                "[{type: compute, configuration: {when: value.n == 19000, fields: [{name: value.late, expression: value.n, type: INT32, optional: false}]}}]",
                "",
                "--input",
                container("deflate", 20_000),
                "--output",
                path("out.avro"));

        assertThat(result.exit()).as(result.messages()).isZero();
        List<GenericRecord> records = written();
        assertThat(records)
                .extracting(record -> record.get("n"))
                .isEqualTo(LongStream.range(0, 20_000).boxed().toList());
        assertThat(records.get(19_000)).hasToString("{\"n\": 19000, \"note\": null, \"late\": 19000}");
        assertThat(records.get(1)).hasToString("{\"n\": 1, \"note\": \"odd\", \"late\": null}");
        assertThat(records.get(0).getSchema().getDoc()).isEqualTo("A line");
    }

    @Test
    void jsonGoesToAvroAndBack() throws IOException {
        String lines = """
                {"a":1,"b":null,"c":[],"big":9007199254740993}
                {"a":1.5,"b":{"x":"y"},"c":[{"k":1},{"j":true}],"big":0.5,"map":{"a-b":1}}
                """;
        assertThat(run(COPY, lines, "--output", path("out.avro")).exit()).isZero();

        assertThat(run(COPY, "", "--input", path("out.avro")).output()).isEqualTo("""
                {"a":1.0,"b":null,"c":[],"big":9007199254740993,"map":null}
                {"a":1.5,"b":{"x":"y"},"c":[{"k":1,"j":null},{"k":null,"j":true}],"big":0.5,"map":{"a-b":1}}
                """);
    }

    @Test
    void envelopesGoToAvroAndBack() throws IOException {
        String line = "{\"key\":\"k\",\"value\":{\"a\":1},\"properties\":{\"trace-id\":\"t\"},\"eventTime\":5}\n";
        run(COPY, line, "--envelope", "--output", path("out.avro"));

        assertThat(run(COPY, "", "--envelope", "--input", path("out.avro")).output())
                .isEqualTo(line);
    }

    @Test
    void aGivenSchemaFailsWhatDoesNotFitIt() throws IOException {
        Result result = run(
                COPY,
                "{\"n\":1}\n{\"n\":1.5}\n{\"n\":2,\"note\":\"x\"}\n",
                "--output",
                path("out.avro"),
                "--output-schema",
                file("line.avsc", "\uFEFF" + LINE),
                "--errors",
                path("errors.jsonl"));

        assertThat(result.exit()).isZero();
        assertThat(written())
                .extracting(Object::toString)
                .containsExactly("{\"n\": 1, \"note\": null}", "{\"n\": 2, \"note\": \"x\"}");
        assertThat(Path.of(path("errors.jsonl"))).content().contains("\"line\":2", "value.n", "does not fit long");
    }

    @Test
    void aFailedRecordIsReportedAsJsonWithItsNumber() throws IOException {
        run(
                "[{type: compute, configuration: {fields: [{name: value.x, expression: value.note, optional: false}]}}]",
                "",
                "--input",
                container("null", 3),
                "--errors",
                path("errors.jsonl"));

        assertThat(Path.of(path("errors.jsonl")))
                .content()
                .contains("\"line\":3", "\"record\":{\"n\":2,\"note\":null}");
    }

    @Test
    void aFileThatIsCutOffOrOfAnotherKindIsNeverTakenForWhole() throws IOException {
        byte[] whole = Files.readAllBytes(Path.of(container("null", 1000)));
        for (int length : List.of(0, 3, 50, whole.length / 2, whole.length - 17, whole.length - 1)) {
            Files.write(Path.of(path("cut.avro")), Arrays.copyOf(whole, length));
            Result result = run(COPY, "", "--input", path("cut.avro"));

            assertThat(result.exit()).isEqualTo(1);
            assertThat(result.messages()).contains(length < 4 ? "no Avro container file" : "cut off");
        }
        Files.write(Path.of(path("data.bin")), whole);
        assertThat(run(COPY, "", "--input", path("data.bin")).messages()).contains("the input is Avro");
    }

    @Test
    void aSampleInJsonIsReadAndWrittenByItsTopicsSchemas() throws IOException {
        file(
                "day.avsc",
                "{\"type\":\"record\",\"name\":\"D\",\"fields\":[{\"name\":\"day\",\"type\":{\"type\":\"int\",\"logicalType\":\"date\"}},{\"name\":\"n\",\"type\":\"int\",\"default\":4}]}");
        String pipeline =
                "{topics: [{name: in, schema: {type: avro, schema: 'file:day.avsc'}}], pipeline: [{type: flatten, input: in, output: out}]}";

        assertThat(run(pipeline, "{\"day\":1}\n").output()).isEqualTo("{\"day\":\"1970-01-02\",\"n\":4}\n");
        file("day.avsc", "{\"type\":\"recrod\"}");
        assertThat(run(pipeline, "").messages()).contains("p.yaml:1:", "no Avro schema");
    }

    @Test
    void aFieldThatSomeResultsLackIsNullThereAndNotItsDefault() throws IOException {
        String schema = file(
                "c.avsc",
                "{\"type\":\"record\",\"name\":\"C\",\"fields\":[{\"name\":\"id\",\"type\":[\"null\",\"int\"]},{\"name\":\"land\",\"type\":\"string\",\"default\":\"US\"}]}");
        run(
                COPY,
                "ID,land\n1,FR\n,DE\n3,FR\n",
                "--input-format",
                "csv",
                "--output",
                path("in.avro"),
                "--output-schema",
                schema);
        run(
                "[{type: drop-fields, configuration: {when: value.land == 'FR', fields: [land]}}]",
                "",
                "--input",
                path("in.avro"),
                "--output",
                path("out.avro"));

        assertThat(written())
                .extracting(record -> record.get("id") + " " + record.get("land"))
                .containsExactly("1 null", "null DE", "3 null");
    }

    @Test
    void digitsAreKeptAndDepthIsLimited() throws IOException {
        Result result = run(
                COPY,
                "{\"m\":1.5}\n" + "{\"m\":".repeat(900) + 1 + "}".repeat(900) + "\n{\"m\":1234567890123456.78}\n",
                "--output",
                path("out.avro"),
                "--errors",
                path("errors.jsonl"));

        assertThat(result.exit()).isZero();
        assertThat(Path.of(path("errors.jsonl"))).content().contains("over-limit");
        assertThat(run(COPY, "", "--input", path("out.avro")).output())
                .startsWith("{\"m\":1.5}\n{\"m\":1234567890123456.780");
    }
}
