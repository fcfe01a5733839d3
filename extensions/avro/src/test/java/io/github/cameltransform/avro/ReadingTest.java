package io.github.cameltransform.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingTest extends AvroTestSupport {
    private Object evaluate(String language, String expression, Object body) {
        return send(
                        endpoint("[{type: compute, configuration: {language: " + language
                                + ", fields: [{name: value, type: STRING, expression: \"" + expression + "\"}]}}]"),
                        body,
                        null)
                .getBody();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            el        ~ value.price * value.quantity                  ~ 59.70
            el        ~ fn:timestampAdd(value.placed, 1, 'days')      ~ 2023-11-15T22:13:20.000001Z
            el        ~ fn:toJson(value.items)                        ~ [{"sku":"x","cost":5}]
            el        ~ value.status == 'OPEN' && value.tags['gift-wrap'] == 'yes' ~ true
            spark-sql ~ concat(year(DUE), Billing.city, items[0].cost, price)      ~ 2022Bergen519.90
            js        ~ value.due + value.shipping.city.length        ~ 2022-01-086
            simple    ~ ${body[billing][city]}                        ~ Bergen
            """)
    void everyLanguageReadsIt(String language, String expression, String expected) {
        assertThat(evaluate(language, expression, order())).isEqualTo(expected);
    }

    @Test
    void theLanguageWorksInARoute() {
        Exchange exchange = createExchangeWithBody(order());

        assertThat(context.resolveLanguage("el")
                        .createPredicate("value.price > 19.89")
                        .matches(exchange))
                .isTrue();
        assertThat(context.resolveLanguage("spark-sql")
                        .createPredicate("due > DATE '2023-01-01'")
                        .matches(exchange))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            {type:int, logicalType:date}                       ~ 01       ~ "1969-12-31"
            {type:int, logicalType:time-millis}                ~ 02       ~ "00:00:00.001"
            {type:long, logicalType:time-micros}               ~ 02       ~ "00:00:00.000001"
            {type:long, logicalType:timestamp-millis}          ~ 01       ~ "1969-12-31T23:59:59.999Z"
            {type:long, logicalType:timestamp-nanos}           ~ ffffffffffffffffff01 ~ "1677-09-21T00:12:43.145224192Z"
            {type:long, logicalType:local-timestamp-micros}    ~ 02       ~ "1970-01-01T00:00:00.000001"
            {type:fixed, name:F, size:2, logicalType:decimal, precision:4, scale:2} ~ ff9c ~ -1.00
            {type:bytes, logicalType:big-decimal}              ~ 06020f04 ~ 0.15
            {type:fixed, name:F, size:16, logicalType:uuid}    ~ 000102030405060708090a0b0c0d0e0f ~ "00010203-0405-0607-0809-0a0b0c0d0e0f"
            {type:fixed, name:F, size:12, logicalType:duration} ~ 0100000002000000ffffffff ~ {"months":1,"days":2,"millis":4294967295}
            {type:long, logicalType:unknown}                   ~ 02       ~ 1
            bytes                                              ~ 04ff00   ~ "/wA="
            [int, string, double]                              ~ 020231   ~ "1"
            """)
    void logicalTypesGoToJsonAndBack(String type, String hex, String json) {
        BinarySchema schema = new BinarySchema(schema(type));
        byte[] bytes = HexFormat.of().parseHex(hex);

        assertThat(Json.text(schema.decode(bytes))).isEqualTo(json);
        assertThat(schema.encode(Json.parse(json))).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            int                                       ~ 2147483648       ~ does not fit int
            long                                      ~ 1.5              ~ does not fit long
            double                                    ~ 9007199254740993 ~ does not fit double
            {type:bytes, logicalType:decimal, precision:4, scale:2} ~ 1.005 ~ does not fit decimal(4,2)
            {type:long, logicalType:timestamp-millis} ~ "2024-01-01T00:00:00.0001Z" ~ finer than timestamp-millis
                        float                                     ~ 1e-60            ~ does not fit float
            {type:enum, name:E, symbols:[A]}          ~ "B"              ~ is not Avro's enum E
            string                                    ~ "\\ud800"        ~ half of a character
            {type:record, name:R, fields:[{name:a, type:{type:array, items:int}}]} ~ {"a":[1,null]} ~ field a[1]: it is null or missing
            {type:record, name:R, fields:[]}          ~ {"a":1}          ~ field a: the Avro record R has no such field
            """)
    void whatDoesNotFitExactlyIsRefused(String type, String json, String message) {
        assertThatThrownBy(() -> new BinarySchema(schema(type)).encode(Json.parse(json)))
                .isInstanceOf(TransformException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aSchemaFillsInDefaultsAndFindsAliases() throws IOException {
        Schema address = ORDER.getField("shipping").schema();

        assertThat(read(address, new BinarySchema(address).encode(Json.parse("{\"secret\":\"s\"}"))))
                .hasToString("{\"city\": \"Oslo\", \"secret\": \"s\"}");
        assertThat(read(address, new BinarySchema(address).encode(Json.parse("{\"secret\":\"s\",\"town\":\"Moss\"}"))))
                .hasToString("{\"city\": \"Moss\", \"secret\": \"s\"}");
    }

    /** As the Avro compiler makes them: times and amounts are Java's own objects. */
    @SuppressWarnings("serial")
    static final class Payment extends SpecificRecordBase {
        static final Schema SCHEMA = schema(
                "{type:record, name:Payment, fields:[{name:at, type:['null', string, {type:long, logicalType:timestamp-millis}]}, {name:amount, type:{type:bytes, logicalType:decimal, precision:4, scale:2}}]}");

        private final Object[] data = {Instant.ofEpochMilli(5), new BigDecimal("1.50")};

        @Override
        public Schema getSchema() {
            return SCHEMA;
        }

        @Override
        public Object get(int index) {
            return data[index];
        }

        @Override
        public void put(int index, Object value) {
            data[index] = value;
        }
    }

    @Test
    void aGeneratedClassLeavesAsARecordThatAnyWriterTakes() throws IOException {
        GenericRecord result =
                apply(compute("{name: value.twice, expression: value.amount * 2, type: STRING}"), new Payment());

        assertThat(result.get("at") + " " + result.get("twice")).isEqualTo("5 3.00");
        assertThat(result.get("amount")).isEqualTo(ByteBuffer.wrap(new byte[] {0, (byte) 150}));
    }

    @Test
    void aRouteMayChangeWhatItGetsFromARecordOverBytes() throws IOException {
        String topics = "topics: [{name: in, schema: {type: avro, schema: '" + ORDER + "'}}]\n";
        GenericRecord result = (GenericRecord) send(
                        endpoint(
                                topics + "pipeline: [{type: drop-fields, input: in, configuration: {fields: [tags]}}]"),
                        bytes(ORDER, order()),
                        null)
                .getBody();
        ((GenericRecord) result.get("shipping")).put("city", "Moss");
        result.put("id", 8L);

        GenericRecord written =
                (GenericRecord) read(result.getSchema(), BinaryOutput.bytes(result.getSchema(), result));
        assertThat(written.get("id") + " " + written.get("shipping"))
                .isEqualTo("8 {\"city\": \"Moss\", \"secret\": \"b\"}");
        assertThat(GenericData.get().validate(result.getSchema(), result)).isTrue();
        assertThat(result).isEqualTo(written);
    }

    @Test
    void otherStepsReadItToo() {
        String sums = endpoint(
                "{state: memory, pipeline: [{type: deduplicate, configuration: {fields: [id]}}, {type: aggregate, output: 'mock:sums', configuration: {size: 1, by: value.status, fields: [{name: sum, function: sum, expression: value.price}]}}]}");
        send(sums, order(), null);
        send(sums, order(), null);

        assertThat(getMockEndpoint("mock:sums").getExchanges())
                .singleElement()
                .extracting(sent -> sent.getMessage().getBody(Map.class).get("sum"))
                .hasToString("19.9");
        assertThat(send(
                                endpoint(
                                        "[{type: columns, configuration: {output_columns: [{name: id, datatype: {type: string}}]}}]"),
                                order(),
                                null)
                        .getBody())
                .isInstanceOf(GenericRecord.class)
                .hasToString("{\"id\": \"7\"}");
    }
}
