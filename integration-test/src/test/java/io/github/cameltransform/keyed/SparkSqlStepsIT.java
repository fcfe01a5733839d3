package io.github.cameltransform.keyed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkSqlStepsIT extends KeyedTestSupport {
    private static String step(String type, String options) {
        return "{type: " + type + ", configuration: {language: spark-sql, " + options + "}}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '@', textBlock = """
            [city, ID, iD, gone]                    ~ {"Id":1,"x":2,"CITY":"\\u00e9"}          ~ {"CITY":"\\u00e9","Id":1}
            [id, "n * 2 AS Twice", "n + 1 AS n"]    ~ {"n":4,"id":19.90}                       ~ {"id":19.90,"Twice":8,"n":5}
            ["*", "upper(c) AS C", "1 AS `a b`"]    ~ {"c":"x", "p":1.50}                      ~ {"c":"X", "p":1.50,"a b":1}
            [Sales.2019, "SALES.q[1]", "`a.b`"]     ~ {"sales":{"2018":1,"2019":2,"q":[3,4]},"a.b":5} ~ {"sales":{"2019":2,"q":[4]},"a.b":5}
            [value.n, key, items.SKU]               ~ {"value":{"n":1,"m":2},"n":3,"key":4,"items":[{"sku":5,"x":6}]} ~ {"value":{"n":1},"key":4,"items":[{"sku":5}]}
            ["gone AS none", "sqrt(-1) AS nan"]     ~ {}                                       ~ {"none":null,"nan":"NaN"}
            """)
    void selectTakesFieldsInAnyCaseAndNamedExpressions(String fields, String given, String expected) throws Exception {
        start(step("select", "fields: " + fields));
        send(given);
        assertThat(bodies()).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            [n * 2]          ~ give an expression a name with AS
            [user-agent]     ~ in backticks
            [id, 1 AS ID]    ~ the list has two fields of this name
            [sum(n) AS n]    ~ sum is an aggregate function
            """)
    void aWrongListIsRefused(String fields, String message) {
        assertThatThrownBy(() -> start(step("select", "fields: " + fields)))
                .rootCause()
                .hasMessageContaining(message);
    }

    @Test
    void deduplicateTakesOneFieldInAnyCase() throws Exception {
        start(step("deduplicate", "fields: [iD, 'lower(mail) AS mail']"));
        send("{\"ID\":1,\"mail\":\"A\"}", "{\"id\":1,\"mail\":\"a\"}", "{\"Id\":2}");
        assertThat(bodies()).containsExactly("{\"ID\":1,\"mail\":\"A\"}", "{\"Id\":2}");
        assertThat(failureOf("{\"ID\":3,\"id\":4}")).contains("[name-clash]");
        assertThat(failureOf("{\"other\":3}")).contains("the record has none of the fields");
    }

    @Test
    void targetsAndDroppedFieldsIgnoreCaseToo() throws Exception {
        start(
                step(
                        "compute",
                        "when: N IS NOT NULL, fields: [{name: value.TOTAL, expression: n * 1.5}, {name: value.big, expression: Total > 2}]"),
                step("drop-fields", "fields: [Pin]"));
        send("{\"n\":2,\"total\":0,\"pin\":1,\"PIN\":2}", "{\"total\":0}");
        assertThat(bodies()).containsExactly("{\"n\":2,\"total\":3.0,\"big\":true}", "{\"total\":0}");
    }

    @Test
    void groupsAreKeyedAndSummedByExpressions() throws Exception {
        start(step(
                "aggregate",
                "by: lower(K), size: 2, fields: [{name: sum, function: sum, expression: 'CAST(n AS DECIMAL(5,2))'}]"));
        send("{\"k\":\"A\",\"n\":0.1}", "{\"k\":\"a\",\"n\":0.2}");
        assertThat(bodies()).containsExactly("{\"sum\":0.30}");
    }

    @Test
    void parametersStayData() throws Exception {
        String parameters = "parameters: {who: \"x' OR '1'='1\", least: -1, regions: [eu, \"u's\"], field: a b}, ";
        startWith(
                pipeline(
                        parameters,
                        step("filter", "condition: \"name = '${who}' AND n > 0-${least} AND region IN (${regions})\""),
                        step("select", "fields: ['`${field}`', '${who} AS who']")),
                routes -> routes.from("direct:in").to("transform:bean:steps"));
        send(
                "{\"name\":\"x\",\"n\":2,\"region\":\"eu\"}",
                "{\"name\":\"x' OR '1'='1\",\"n\":2,\"region\":\"u's\",\"a b\":1}");
        assertThat(bodies()).containsExactly("{\"a b\":1,\"who\":\"x' OR '1'='1\"}");
    }
}
