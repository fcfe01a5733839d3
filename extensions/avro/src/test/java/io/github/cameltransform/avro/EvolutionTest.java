package io.github.cameltransform.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.camel.KafkaHeaders;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.camel.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvolutionTest extends AvroTestSupport {
    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            n        ~ expression: 1, type: INT8                        ~ {name:n,type:[null,int],default:null} ~ 1
            n        ~ expression: 1, type: INT64, optional: false      ~ {name:n,type:long} ~ 1
            n        ~ expression: "null", type: DOUBLE                 ~ {name:n,type:[null,double],default:null} ~ null
            n        ~ expression: 1.5, type: FLOAT, optional: false    ~ {name:n,type:float} ~ 1.5
            n        ~ expression: value.id > 1, optional: false        ~ {name:n,type:boolean} ~ true
            n        ~ expression: value.quantity * 2                   ~ {name:n,type:[null,long],default:null} ~ 6
            n        ~ expression: 2021-12-03, type: DATE, optional: false ~ {name:n,type:{type:int,logicalType:date}} ~ 18964
            n        ~ expression: "00:00:01", type: TIME, optional: false ~ {name:n,type:{type:int,logicalType:time-millis}} ~ 1000
            n        ~ expression: -1, type: DATETIME, optional: false  ~ {name:n,type:{type:long,logicalType:timestamp-millis}} ~ -1
            n        ~ expression: value.placed, type: INSTANT, optional: false ~ {name:n,type:{type:long,logicalType:timestamp-micros}} ~ 1700000000000001
            n        ~ expression: "fn:split('a,b', ',')", optional: false ~ {name:n,type:{type:array,items:string}} ~ [a, b]
                        n        ~ expression: value.price, optional: false         ~ {name:n,type:{type:bytes,logicalType:decimal,precision:8,scale:2}} ~ java.nio.HeapByteBuffer[pos=0 lim=2 cap=2]
            n        ~ expression: QUANTITY, language: spark-sql        ~ {name:n,type:[null,int],default:null} ~ 3
            id       ~ expression: value.id, type: STRING, optional: false ~ {name:id,type:string,doc:Its number,order:descending,aliases:[number],pii:no} ~ 7
            quantity ~ expression: value.quantity + 1, optional: false  ~ {name:quantity,type:int,default:1} ~ 4
            quantity ~ expression: value.quantity + 1                   ~ {name:quantity,type:[int,null],default:1} ~ 4
            quantity ~ expression: value.quantity / 2, optional: false  ~ {name:quantity,type:double,default:1} ~ 1.5
            quantity ~ expression: 3000000000, optional: false          ~ {name:quantity,type:long,default:1} ~ 3000000000
            quantity ~ expression: 0, type: DATE                        ~ {name:quantity,type:[null,{type:int,logicalType:date}],default:null} ~ 0
            placed   ~ expression: 5, type: TIMESTAMP, optional: false  ~ {name:placed,type:{type:long,logicalType:timestamp-micros}} ~ 5000
            status   ~ expression: "'PAID'", optional: false            ~ {name:status,type:{type:enum,name:Status,symbols:[OPEN,PAID]}} ~ PAID
            status   ~ expression: "'LOST'", optional: false            ~ {name:status,type:string} ~ LOST
            """)
    void typeAndOptionalDecideTheField(String field, String options, String declared, String datum) throws IOException {
        GenericRecord result = apply(compute("{name: value." + field + ", " + options + "}"), order());

        assertThat(declaration(result, field)).isEqualTo(declared);
        assertThat(String.valueOf(result.get(field))).isEqualTo(datum);
        assertThat(names(result.getSchema())).startsWith(names(ORDER).toArray(String[]::new));
    }

    @Test
    void allElseIsKeptAndTheIncomingRecordIsNotChanged() throws IOException {
        GenericRecord order = order();
        GenericRecord result = apply(
                compute("{name: value.n, expression: 1}") + ", {type: drop-fields, configuration: {fields: [n]}}",
                order);

        assertThat(result.getSchema().toString()).isEqualTo(ORDER.toString());
        assertThat(bytes(ORDER, result)).isEqualTo(bytes(ORDER, order)).isEqualTo(bytes(ORDER, order()));
        assertThat(send(endpoint("[{type: filter, configuration: {condition: value.id == 7}}]"), order, null)
                        .getBody())
                .isSameAs(order);
    }

    @Test
    void decimalsOfAnyDigitsShareOneSchemaAndStayExact() throws IOException {
        for (String amount :
                List.of("value.price * value.quantity ~ 59.70", "'0.001' ~ 0.001", "123456789012 ~ 123456789012")) {
            String[] parts = amount.split(" ~ ", 2);
            GenericRecord result = apply(
                    compute("{name: value.total, type: DECIMAL, optional: false, expression: \"" + parts[0] + "\"}"),
                    order());

            assertThat(declaration(result, "total")).contains("precision:38,scale:18");
            assertThat(new BigDecimal(new BigInteger(((ByteBuffer) result.get("total")).array()), 18))
                    .isEqualByComparingTo(parts[1]);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: flatten}",
                "{type: drop-fields, configuration: {fields: [billing.secret, items.cost, due]}}",
                "{type: select, configuration: {language: spark-sql, fields: [billing.city AS town, items AS lines, due AS day]}}",
                "{type: compute, configuration: {fields: [{name: value.copy, expression: value.billing}]}}, {type: flatten}",
                "{type: drop-fields, configuration: {fields: [billing.secret]}}, {type: flatten}",
                "{type: flatten}, {type: select, configuration: {fields: [billing_city, id]}}",
                "{type: select, configuration: {fields: [billing.city, items.sku, tags, due]}}",
                "{type: select, configuration: {language: spark-sql, fields: [ID, billing.city, quantity * 2 AS twice]}}",
                "{type: compute, configuration: {fields: [{name: value.shipping.zip, expression: value.billing.city, type: STRING}, {name: value.due, expression: value.due}]}}"
            })
    void theSchemaDoesNotDependOnTheDataAndIsDerivedOnce(String steps) throws IOException {
        String endpoint = endpoint("[" + steps + "]");
        List<GenericRecord> results = Stream.of(order(), bareOrder(), order())
                .map(order -> (GenericRecord) send(endpoint, order, null).getBody())
                .toList();

        assertThat(asReceived(results.get(1)).getSchema().toString())
                .isEqualTo(asReceived(results.get(0)).getSchema().toString())
                .isNotEqualTo(ORDER.toString());
        assertThat(results.get(2).getSchema()).isSameAs(results.get(0).getSchema());
    }

    @Test
    void aTypeThatIsEditedInOneOfItsPlacesBecomesTwo() throws IOException {
        GenericRecord result =
                apply("{type: drop-fields, configuration: {fields: [shipping.secret, items.cost]}}", order());

        assertThat(names(result.getSchema().getField("billing").schema())).containsExactly("city", "secret");
        assertThat(declaration(result, "shipping"))
                .isEqualTo(
                        "{name:shipping,type:{type:record,name:Address_2,doc:A place,fields:[{name:city,type:string,doc:Its town,default:Oslo,aliases:[town]}]}}");
        assertThat(result.get("billing") + " " + result.get("items"))
                .isEqualTo("{\"city\": \"Bergen\", \"secret\": \"a\"} [{\"sku\": \"x\"}]");
    }

    @Test
    void flattenLiftsDeclarationsAndLeavesMapsWhole() throws IOException {
        GenericRecord result = apply("{type: flatten}", order());

        assertThat(names(result.getSchema()))
                .endsWith("billing_city", "billing_secret", "shipping_city", "shipping_secret", "items", "tags");
        assertThat(declaration(result, "billing_city"))
                .isEqualTo("{name:billing_city,type:[string,null],doc:Its town,default:Oslo,aliases:[billing_town]}");
        assertThat(declaration(result, "shipping_secret")).isEqualTo("{name:shipping_secret,type:string}");
        assertThat(result.getSchema().getDoc()).isEqualTo("An order");
        assertThat(result.get("shipping_city")).hasToString("Troms\u00f8");
    }

    @Test
    void aRecursiveTypeCanBeEditedAndIsNotFlattened() throws IOException {
        Schema node = schema("{type:record, name:Node, fields:[{name:n, type:int}, {name:next, type:['null', Node]}]}");
        GenericRecord result = apply(
                compute("{name: value.m, expression: value.next.n, type: INT32}") + ", {type: flatten}",
                record(node, 1, record(node, 2, record(node, 3, null))));

        assertThat(result.getSchema().getName()).isEqualTo("Node");
        assertThat(result)
                .hasToString("{\"n\": 1, \"next\": {\"n\": 2, \"next\": {\"n\": 3, \"next\": null}}, \"m\": 2}");
    }

    @Test
    void aKeysFieldsAreEditedAndMergedWithTheirDeclarations() throws IOException {
        Schema keys = schema(
                "{type:record, name:Key, fields:[{name:id, type:string}, {name:shop, type:string, doc:Where, default:web}]}");
        Message message = send(
                endpoint("[{type: merge-key-value}, {type: drop-fields, configuration: {fields: [key.shop]}}]"),
                order(),
                record(keys, "k", "north"));
        GenericRecord value = asReceived((GenericRecord) message.getBody());

        assertThat(declaration(value, "shop")).isEqualTo("{name:shop,type:string,doc:Where,default:web}");
        assertThat(value.get("id") + " " + value.get("shop")).isEqualTo("7 north");
        assertThat(asReceived(message.getHeader(KafkaHeaders.KEY, GenericRecord.class)))
                .hasToString("{\"id\": \"k\"}");
    }

    @Test
    void whatAvroCannotHoldFailsTheRecord() {
        assertThatThrownBy(() -> apply(compute("{name: value.first-name, expression: 1}"), order()))
                .hasMessageContaining("field value.first-name: a name in Avro has only letters");
        assertThatThrownBy(() -> apply(compute("{name: value.n, expression: value.due, optional: false}"), bareOrder()))
                .hasMessageContaining("[null-required]");
    }

    @Test
    void aNullParentKeepsItsFieldsAndADefaultLosesTheDroppedOnes() throws IOException {
        GenericRecord result = apply(compute("{name: value.billing.zip, expression: 1}"), bareOrder());
        assertThat(result.get("billing")).hasToString("{\"city\": null, \"secret\": null, \"zip\": 1}");

        Schema payment = schema(
                "{type:record, name:P, fields:[{name:card, default:{pan:x, kind:y}, type:{type:record, name:C, fields:[{name:pan, type:string}, {name:kind, type:string}]}}]}");
        assertThat(declaration(
                        apply(
                                "{type: drop-fields, configuration: {fields: [card.pan]}}",
                                record(payment, record(payment.getField("card").schema(), "1", "2"))),
                        "card"))
                .contains("default:{kind:y}")
                .doesNotContain("pan");
    }
}
