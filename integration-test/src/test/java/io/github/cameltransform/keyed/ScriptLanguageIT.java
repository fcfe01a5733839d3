package io.github.cameltransform.keyed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.record.Json;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptLanguageIT extends KeyedTestSupport {
    private void compute(String expression) throws Exception {
        start(
                "{type: compute, configuration: {language: js, time-limit: 1s, when: 'value.n', fields: [{name: value, expression: "
                        + Json.text(expression) + "}]}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ({...value, id: value.id + 1n}); | {"n":2,"id":9007199254740994}
            const list = [value.n]; list.push(`${key}`); return list | [2,"null"]
            new Date(2020, 0, 1).toISOString() + (1234.5).toLocaleString() | 2020-01-01T00:00:00.000Z1,234.5
            [typeof Java, typeof Packages, typeof load, typeof require, typeof fetch, typeof Polyglot].every(t => t == 'undefined') | true
            """)
    void computes(String expression, String expected) throws Exception {
        compute(expression);
        send("{\"n\":2,\"id\":9007199254740993}", "{\"n\":0}");
        assertThat(bodies()).containsExactly(expected, "{\"n\":0}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "value.none[value.s] = 1",
                "const [first] = value; return first",
                "BigInt(value.s)",
                "'a' in value.s",
                "JSON.parse(value.s)"
            })
    void theEnginesMessagesQuoteNoData(String expression) throws Exception {
        compute(expression);
        assertThat(failureOf("{\"n\":1,\"s\":\"secret 4111\"}"))
                .contains("Error: ")
                .doesNotContain("secret", "4111");
    }

    @Test
    void aFailureNamesItsLineAndTheNextRecordGoesThrough() throws Exception {
        compute(
                "while (value.n == 1);\nfunction deep() { deep() } if (value.n == 4) deep();\nreturn value.n == 2 ? value.a.b : 0 / (value.n - 3)");
        assertThat(failureOf("{\"n\":1}")).contains("line 1 of the script", "[time-limit]");
        assertThat(failureOf("{\"n\":2}")).contains("line 3 of the script", "Cannot read property 'b' of undefined");
        assertThat(failureOf("{\"n\":3}")).contains("the result is NaN");
        assertThat(failureOf("{\"n\":4}")).contains("Maximum call stack size exceeded");
        assertThat(failureOf("{\"n\":")).contains("[broken-json]");
        IntStream.range(0, 200).parallel().forEach(n -> send("{\"n\":5}"));
        assertThat(bodies()).hasSize(200).containsOnly("0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            value.n + | [syntax]
            const n = 1; n | this gives no result
            """)
    void isCheckedAtLoad(String expression, String message) {
        assertThatThrownBy(() -> compute(expression))
                .rootCause()
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(message);
    }
}
