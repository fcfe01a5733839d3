package io.github.cameltransform.template;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An expression arrives intact, or the start fails. */
class KameletTextTest extends TemplateTestSupport {
    private static final String COMPUTE = "kamelet:transform-compute-action?field=value.r&expression=";
    private static final String RECORD = "{\"a\":1000}";

    private String result() {
        send(RECORD);
        return bodies("out").get(0).replaceFirst("(?s)^\\{\"a\":1000,\"r\":(.*)}$", "$1");
    }

    private void startUri(String expression) throws Exception {
        start(routes -> routes.from("direct:in").to(COMPUTE + expression).to("mock:out"));
    }

    @ParameterizedTest
    @EnumSource
    void theSafeSpellingHoldsEverywhere(Form form) throws Exception {
        start(
                form,
                "compute",
                Map.of(
                        "field",
                        "value.r",
                        "expression",
                        "RAW((value.a + 1) % 256 == 233 && (true) ? 'a+b & \"c\" 5% #?' : 'no')"));
        assertThat(result()).isEqualTo("\"a+b & \\\"c\\\" 5% #?\"");
    }

    @Test
    void aPipeNeedsNoRaw() throws Exception {
        start(
                Form.PIPE,
                "compute",
                Map.of("field", "value.r", "expression", "(value.a%256==232)&&(true)\n? 'a+b%25' : 'no'"));
        assertThat(result()).isEqualTo("\"a+b%25\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true && false          | expression is cut off at an &
            RAW((true)&&(false))   | expression is cut off at an &
            'a'&b==1               | there is no property b
            RAW(value.a%256)       | expression has %25, which Camel would read as an escape
            RAW(value.a %25 - 1)   | expression has %25, which Camel would read as an escape
            value.a%3E1            | expression has arrived percent-encoded
            1&expression=2         | expression is given twice
            """, quoteCharacter = '"')
    void damageIsNamed(String expression, String message) {
        assertThat(refusal(() -> startUri(expression))).contains(message);
    }

    @Test
    void severalLinesAreRefused() {
        assertThat(refusal(() -> start(Form.TO, "compute", Map.of("field", "value.r", "expression", "RAW('a\nb')"))))
                .contains("expression has several lines");
    }

    @Test
    void aUriMayBeBrokenBetweenItsProperties() throws Exception {
        startUri("RAW(value.a + 1)\n    &type=STRING\n");
        assertThat(result()).isEqualTo("\"1001\"");
    }

    @Test
    void whatAPlaceholderPastesInIsCheckedToo() {
        context.getPropertiesComponent().addInitialProperty("rest", "value.a%256");
        assertThat(refusal(() -> startUri("RAW({{rest}})"))).contains("expression has %25");
    }

    @Test
    void aBeanCarriesAnyExpression() throws Exception {
        bean("rest", "value.a%256\n+ ((true)&&(true) ? 1 : 0)");
        startUri("#bean:rest");
        assertThat(result()).isEqualTo("233");
    }

    @Test
    void soDoesAPropertyOfTheUse() throws Exception {
        String prefix = "camel.kamelet.transform-compute-action.";
        context.getPropertiesComponent()
                .addInitialProperty(prefix + "rest.expression", "RAW((value.a%256==232)&&(true))");
        context.getPropertiesComponent().addInitialProperty(prefix + "other.expression", "0");
        start(routes -> routes.from("direct:in")
                .to("kamelet:transform-compute-action/rest?field=value.r")
                .to("mock:out"));
        assertThat(result()).isEqualTo("true");
    }

    @Test
    void randomTextIsNeverChanged() throws Exception {
        List<String> pieces =
                List.of("+", "&", "&&", "%", "%2B", "%25", "256", " ", ")", "(", "?", "#", "=", "a", "é", "}", "\n");
        Random random = new Random(17);
        int arrived = 0;
        for (int round = 0; round < 160; round++) {
            String text = random.ints(1 + random.nextInt(4), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            String expression = random.nextBoolean() ? "RAW('" + text + "')" : "'" + text + "'";
            int way = round % 4;
            renew();
            String refusal = refusal(() -> {
                if (way == 3) {
                    startUri(expression);
                } else {
                    start(
                            List.of(Form.values()).get(way),
                            "compute",
                            Map.of("field", "value.r", "expression", expression));
                }
            });
            if (refusal.isEmpty()) {
                arrived++;
                assertThat(result())
                        .as("way %d: %s", way, expression)
                        .isEqualTo("\"" + text.replace("\n", "\\n") + "\"");
            }
        }
        assertThat(arrived).isGreaterThan(80);
    }

    @Test
    void theWrittenPartOfAComputedUriIsCheckedToo() {
        assertThat(refusal(() -> start(
                        routes -> routes.from("direct:in").toD(COMPUTE + "RAW(value.a%256)&type=${header.type}"))))
                .contains("expression has %25");
    }

    @Test
    void aWholeUriFromAPropertyIsCheckedToo() {
        context.getPropertiesComponent().addInitialProperty("step", COMPUTE + "RAW(value.a%256)");
        assertThat(refusal(() -> start(routes -> routes.from("direct:in").to("{{step}}"))))
                .contains("expression has %25");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fields.yaml", "#fields", "ref:x", "card cvv", "card;cvv", "[card, cvv]", "$.card", ","})
    void whatIsNoListOfFieldsIsNotTakenForAName(String fields) {
        assertThat(refusal(() -> start(Form.TO, "drop-fields", Map.of("fields", "RAW(" + fields + ")"))))
                .contains("fields is neither names");
    }
}
