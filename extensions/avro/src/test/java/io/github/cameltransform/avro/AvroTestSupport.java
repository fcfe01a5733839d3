package io.github.cameltransform.avro;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameltransform.camel.KafkaHeaders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.test.junit5.CamelTestSupport;

/** A started context, an order with most kinds of type, and the library's own reader and writer as the judge. */
abstract class AvroTestSupport extends CamelTestSupport {
    static final Schema ORDER = schema("""
            {type:record, name:Order, namespace:shop, doc:'An order', aliases:[Sale], owner:sales, fields:[
              {name:id, type:long, doc:'Its number', aliases:[number], order:descending, pii:no},
              {name:quantity, type:int, default:1},
              {name:price, type:{type:bytes, logicalType:decimal, precision:8, scale:2}},
              {name:placed, type:{type:long, logicalType:timestamp-micros}},
              {name:due, type:['null', {type:int, logicalType:date}], default:null},
              {name:status, type:{type:enum, name:Status, symbols:[OPEN, PAID]}},
              {name:billing, default:null, type:['null', {type:record, name:Address, doc:'A place', fields:[
                {name:city, type:string, doc:'Its town', aliases:[town], default:Oslo}, {name:secret, type:string}]}]},
              {name:shipping, type:Address},
              {name:items, type:{type:array, items:{type:record, name:Item, fields:[{name:sku, type:string}, {name:cost, type:int}]}}},
              {name:tags, type:{type:map, values:string}}]}""");

    private int pipelines;

    /** From JSON whose plain words need no quotes. */
    static Schema schema(String loose) {
        return new Schema.Parser().parse(json(loose));
    }

    static String json(String loose) {
        return loose.replaceAll("'([^']*)'|(?<![\\w.])(?!null\\b)([A-Za-z][\\w.-]*)", "\"$1$2\"");
    }

    static GenericRecord record(Schema schema, Object... data) {
        GenericRecord record = new GenericData.Record(schema);
        for (int index = 0; index < data.length; index++) {
            record.put(index, data[index]);
        }
        return record;
    }

    static GenericRecord order() {
        Schema address = ORDER.getField("shipping").schema();
        Schema item = ORDER.getField("items").schema().getElementType();
        return record(
                ORDER,
                7L,
                3,
                ByteBuffer.wrap(BigInteger.valueOf(1990).toByteArray()),
                1_700_000_000_000_001L,
                19_000,
                new GenericData.EnumSymbol(ORDER.getField("status").schema(), "OPEN"),
                record(address, "Bergen", "a"),
                record(address, "Troms\u00f8", "b"),
                List.of(record(item, "x", 5)),
                Map.of("gift-wrap", "yes"));
    }

    /** The same schema, with nothing in what is optional or repeated. */
    static GenericRecord bareOrder() {
        GenericRecord order = order();
        order.put("due", null);
        order.put("billing", null);
        order.put("items", List.of());
        order.put("tags", Map.of());
        return order;
    }

    static byte[] bytes(Schema schema, Object datum) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
        new GenericDatumWriter<>(schema).write(datum, encoder);
        return bytes.toByteArray();
    }

    static Object read(Schema schema, byte[] bytes) throws IOException {
        return new GenericDatumReader<>(schema).read(null, DecoderFactory.get().binaryDecoder(bytes, null));
    }

    String endpoint(String yaml) {
        context.getRegistry().bind("pipeline" + ++pipelines, yaml);
        return "transform:bean:pipeline" + pipelines;
    }

    Message send(String endpoint, Object body, Object key) {
        Exchange exchange = template.send(endpoint, sent -> {
            sent.getMessage().setBody(body);
            sent.getMessage().setHeader(KafkaHeaders.KEY, key);
        });
        if (exchange.getException() != null) {
            throw RuntimeCamelException.wrapRuntimeException(exchange.getException());
        }
        return exchange.getMessage();
    }

    /** The result, as someone gets it who is sent its bytes and the text of its schema. */
    GenericRecord apply(String steps, Object body) throws IOException {
        return asReceived(
                (GenericRecord) send(endpoint("[" + steps + "]"), body, null).getBody());
    }

    static GenericRecord asReceived(GenericRecord result) throws IOException {
        Schema published = new Schema.Parser().parse(result.getSchema().toString());
        assertThat(published).isEqualTo(result.getSchema());
        return (GenericRecord) read(published, bytes(result.getSchema(), result));
    }

    static String compute(String fields) {
        return "{type: compute, configuration: {fields: [" + fields + "]}}";
    }

    static String declaration(GenericRecord record, String field) throws IOException {
        for (JsonNode node :
                new ObjectMapper().readTree(record.getSchema().toString()).get("fields")) {
            if (node.get("name").asText().equals(field)) {
                return node.toString().replace("\"", "");
            }
        }
        return null;
    }

    static List<String> names(Schema schema) {
        return Unions.sole(schema).getFields().stream().map(Schema.Field::name).toList();
    }
}
