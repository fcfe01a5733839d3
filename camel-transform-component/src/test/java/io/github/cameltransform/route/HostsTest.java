package io.github.cameltransform.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NoSuchLanguageException;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.impl.engine.DefaultLanguageResolver;
import org.apache.camel.spi.LanguageResolver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What applications do differently from a plain context. */
class HostsTest extends PipelineTestSupport {
    @Test
    void aPipelineIsRefusedWhereCamelCannotFindEl() throws Exception {
        try (CamelContext blind = new DefaultCamelContext()) {
            LanguageResolver withoutEl = (name, camel) -> {
                if (name.equals("el")) {
                    throw new NoSuchLanguageException(name);
                }
                return new DefaultLanguageResolver().resolveLanguage(name, camel);
            };
            blind.getCamelContextExtension().addContextPlugin(LanguageResolver.class, withoutEl);
            assertThatThrownBy(() -> Transform.filter("true").processor(blind))
                    .hasMessageContaining("Camel cannot find the language el");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parameters[limit]", "parameters.limit"})
    void theComponentsParametersCountAlthoughNoHostHandsThemOver(String option) throws Exception {
        context.getPropertiesComponent().addOverrideProperty("camel.component.transform." + option, "2");
        context.getPropertiesComponent().addOverrideProperty("limit", "3");
        String route = route("{parameters: {limit: 1}, pipeline: [" + compute("value.n", "${limit}") + "]}");
        assertThat(send(route, "{}").getMessage().getBody()).isEqualTo("{\"n\":2}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{type: drop}", "{type: compute, configuration: {fields: [{name: value, expression: 'null'}]}}"})
    void aFileDoesNotComeBackInPlaceOfNoValue(String step, @TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("order.json"), "{\"card\":\"4111\"}");
        Exchange file = consumer.receive("file:" + folder + "?noop=true&initialDelay=0", 20_000);

        Exchange result = template.send(route("- " + step), file);

        assertThat(result.getException()).isNull();
        assertThat(result.getMessage().getBody()).isNull();
        assertThat(result.getMessage().getHeader(Exchange.FILE_NAME)).isEqualTo("order.json");
    }

    @Test
    void aHeaderThatCamelRespellsIsDroppedByItsOwnSpelling() throws Exception {
        Exchange exchange = send(
                route("- {type: drop-fields, configuration: {fields: [properties.content-type]}}"),
                "{}",
                Map.of("content-type", "text/plain", "kept", 1));

        assertThat(exchange.getMessage().getHeaders()).containsOnlyKeys("kept");
    }
}
