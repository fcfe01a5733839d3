package io.github.cameltransform.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;

/** Our reader and writer against the library's, on random schemas and data. */
class BinaryPropertyTest extends AvroTestSupport {
    private final Random random = new Random(8);
    private int types;

    private Schema randomRecord(int depth) {
        List<Schema.Field> fields = new ArrayList<>();
        for (int index = random.nextInt(5); index >= 0; index--) {
            fields.add(new Schema.Field("f" + index, randomType(depth, true)));
        }
        return Schema.createRecord("R" + types++, null, null, false, fields);
    }

    private Schema randomType(int depth, boolean mayBeUnion) {
        int choice = random.nextInt(depth == 0 ? 9 : mayBeUnion ? 15 : 12);
        return switch (choice) {
            case 7 -> SchemaBuilder.enumeration("E" + types++).symbols("A", "B", "C");
            case 8 -> SchemaBuilder.fixed("F" + types++).size(3);
            case 9 -> Schema.createArray(randomType(depth - 1, true));
            case 10 -> Schema.createMap(randomType(depth - 1, true));
            case 11 -> randomRecord(depth - 1);
            case 12, 13, 14 ->
                Schema.createUnion(Stream.of(
                                Schemas.NULL, randomType(depth, false), randomType(choice == 14 ? 0 : depth, false))
                        .limit(choice == 14 ? 3 : 2)
                        .collect(Collectors.toMap(
                                Schema::getFullName, type -> type, (first, second) -> first, LinkedHashMap::new))
                        .values()
                        .toArray(Schema[]::new));
            default ->
                schema(List.of("int", "long", "float", "double", "string", "bytes", "boolean")
                        .get(choice));
        };
    }

    @Test
    void editsOfBytesAndOfObjectsGiveTheSameValidRecord() throws IOException {
        List<String> endpoints = Stream.of(
                        "{type: flatten}",
                        "{type: drop-fields, configuration: {fields: [f0.f0, f1, f2.f1.f0]}}",
                        "{type: select, configuration: {fields: [f0.f0, f1, f2.f1.f0]}}",
                        compute("{name: value.copy, expression: value.f0}, {name: value.f1, expression: value.f2}"))
                .map(step -> endpoint("[" + step + "]"))
                .toList();
        for (int round = 0; round < 150; round++) {
            Schema schema = randomRecord(2);
            BinarySchema ours = new BinarySchema(schema);
            for (Object datum : new RandomData(schema, 2, random.nextLong())) {
                byte[] bytes = bytes(schema, datum);
                AvroStruct decoded = (AvroStruct) ours.decode(bytes);
                assertThat(ours.encode(decoded)).isEqualTo(bytes);
                for (String endpoint : endpoints) {
                    GenericRecord fromBytes =
                            (GenericRecord) send(endpoint, decoded.record, null).getBody();
                    GenericRecord fromObjects = (GenericRecord)
                            send(endpoint, read(schema, bytes), null).getBody();
                    assertThat(read(fromBytes.getSchema(), BinaryOutput.bytes(fromBytes.getSchema(), fromBytes)))
                            .as("%s %s", endpoint, schema)
                            .isEqualTo(asReceived(fromObjects));
                }
                assertThat(decoded.record).isEqualTo(read(schema, bytes));
            }
        }
    }

    @Test
    void damagedBytesFailTheirRecordOrMeanWhatTheLibrarySays() throws IOException {
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] bytes = bytes(ORDER, order());
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                assertThat(((AvroStruct) new BinarySchema(ORDER).decode(bytes)).record)
                        .isEqualTo(read(ORDER, bytes));
            } catch (TransformException failure) {
                assertThat(failure.code()).isEqualTo(ErrorCode.BROKEN_AVRO);
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 2500);
    }

    @Test
    void aLengthOrADepthPastAllReasonIsRefused() {
        assertThatThrownBy(() -> new BinarySchema(schema("{type:array, items:'null'}"))
                        .decode(HexFormat.of().parseHex("feffffff0f00")))
                .hasMessageContaining("longer than the data");
        byte[] endless = new byte[100_000];
        Arrays.fill(endless, (byte) 2);
        assertThatThrownBy(
                        () -> new BinarySchema(schema("{type:record, name:N, fields:[{name:next, type:['null', N]}]}"))
                                .decode(endless))
                .hasMessageContaining("[over-limit]");
    }
}
