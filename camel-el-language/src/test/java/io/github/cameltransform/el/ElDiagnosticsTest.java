package io.github.cameltransform.el;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.TransformRecord;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElDiagnosticsTest {
    private static final El LANGUAGE = new El(El.BUILT_IN);

    private static Formula compile(String expression) {
        return LANGUAGE.formula(SourceText.of("el", expression));
    }

    @Test
    void reportsEveryFaultWithACaretAndANearName() {
        assertThatThrownBy(
                        () -> compile("fn:upercase(vaule.city) +=\n  fn:trim() += fn:filter(value.list, 'recrod > 1')"))
                .hasMessage("""
                        el:1:1: unknown function fn:upercase [unknown-function]
                          1 | fn:upercase(vaule.city) +=
                            | ^^^^^^^^^^^ did you mean fn:uppercase?
                        el:1:13: unknown name vaule [unknown-name]
                          1 | fn:upercase(vaule.city) +=
                            |             ^^^^^ did you mean value?
                        el:2:3: fn:trim takes 1 argument, not 0 [argument-count]
                          2 |   fn:trim() += fn:filter(value.list, 'recrod > 1')
                            |   ^^^^^^^ fn:trim(text)
                        el:2:39: unknown name recrod [unknown-name]
                          2 |   fn:trim() += fn:filter(value.list, 'recrod > 1')
                            |                                       ^^^^^^ did you mean record?""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            value.a = 1                   ~ 1:9: an expression cannot assign       ~ to compare, write ==
            value.a +                     ~ 1:10: the expression ends too early    ~ ^
            value.empty                   ~ 1:7: unexpected empty                  ~ write ['empty']
            value.first-name              ~ 1:13: unknown name name                ~ value['first-name']
            true AND true                 ~ 1:6: unexpected AND                    ~ did you mean and?
            ${value.a}                    ~ 1:2: unexpected {                      ~ without ${ }
            1} and ${2                    ~ 1:2: unexpected }                      ~ ^
            'a\\d'                        ~ 1:1: unexpected '                      ~ write a backslash as
            value.a.length()              ~ 1:9: an expression cannot call methods ~ fn:length
            fn:replace(value, '(', '')    ~ 1:19: argument 2 of fn:replace is not  ~ Unclosed group
            fn:dateadd(0, 1, 'weeks')     ~ 1:18: argument 3 of fn:dateadd is not  ~ years, months
            price > 1                     ~ 1:1: unknown name price                ~ a field is value.price
            uppercase('a')                ~ 1:1: unknown function uppercase        ~ did you mean fn:uppercase?
            x -> x                        ~ 1:3: there are no lambdas              ~ ^^
            """)
    void explainsCommonSlips(String expression, String fault, String hint) {
        assertThatThrownBy(() -> compile(expression))
                .isInstanceOf(LoadException.class)
                .hasMessageContainingAll("el:" + fault, hint);
    }

    @Test
    void suggestsNothingFarOff() {
        assertThatThrownBy(() -> compile("fn:frobnicate(1)")).hasMessageNotContaining("did you mean");
    }

    @Test
    void refusesExpressionsThatWouldOverflowTheStack() {
        for (String expression : List.of(
                "(".repeat(5_000) + "1" + ")".repeat(5_000),
                "-".repeat(90_000) + "1",
                "1+".repeat(20_000) + "1",
                "value" + ".a".repeat(20_000),
                "1".repeat(200_000))) {
            assertThatThrownBy(() -> compile(expression))
                    .isInstanceOf(LoadException.class)
                    .hasMessageContaining("[over-limit]");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            value.n * value.secret             ~ field value.secret: text of 7 characters is not a number [bad-conversion]
            fn:toInt(value.secret)             ~ field value.secret: text of 7 characters is not an INT32 [bad-conversion]
            value.secret.x                     ~ field value.secret: text of 7 characters has no fields [not-structured]
            1 % (value.n - 2)                  ~ division by zero [division-by-zero]
            fn:filter([1], value.secret)       ~ field value.secret: the condition of fn:filter has a fault at column 1: unknown-name [bad-argument]
            fn:filter([1], value.rule)         ~ field value.rule: the condition of fn:filter has a fault at column 1: bad-argument [bad-argument]
            """)
    void aFailureNamesTheFieldAndKeepsItsContentOut(String expression, String message) {
        Object value = Json.parse("{\"n\":2,\"secret\":\"hunter2\",\"rule\":\"fn:filter([1], value.rule)\"}");
        TransformRecord record = new TransformRecord(RecordParts.ofValue(value, null));
        assertThatThrownBy(() -> compile(expression).evaluate(record)).hasMessage(message);
    }
}
