package io.github.cameltransform.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.impl.engine.DefaultTracer;
import org.apache.camel.main.Main;
import org.apache.camel.model.ProcessorDefinition;
import org.junit.jupiter.api.Test;

class RoutesTest extends PipelineTestSupport {
    private static final String STEPS = """
            name: sort
            pipeline:
              - {name: tests, type: drop, input: "direct:sort", configuration: {when: value.test}}
              - {name: split, type: dispatch, configuration: {routes: [{when: value.n > 9, destination: big}]}}
              - {name: flat, type: flatten, output: "mock:sorted", configuration: {when: value.n > 0}}
            """;

    @Test
    void camelMainLoadsPipelineFilesBesideOrdinaryRoutes() throws Exception {
        Main main = new Main();
        main.configure().withRoutesIncludePattern("classpath:routes/*");
        main.addInitialProperty("camel.component.transform.parameters[limit]", "100");
        main.start();
        try (ProducerTemplate camel = main.getCamelContext().createProducerTemplate()) {
            assertThat(camel.requestBody("direct:orders", "{\"total\":50}"))
                    .isEqualTo("{\"total\":50,\"large\":false}");
            assertThat(camel.requestBody("direct:inline", "{\"n\":2}")).isEqualTo("{\"n\":2,\"loud\":true}");
            assertThat(main.getCamelContext().getRoute("tidy")).isNotNull();
        } finally {
            main.stop();
        }
    }

    private List<String> nodes() {
        return context.getRouteDefinition("sort").getOutputs().stream()
                .map(ProcessorDefinition::getShortName)
                .toList();
    }

    @Test
    void stepsAreFusedIntoOneProcessor() throws Exception {
        loadAsRoutes(STEPS);
        assertThat(nodes()).containsExactly("process", "to");
    }

    @Test
    void unfusedStepsAreFiltersChoicesAndProcessors() throws Exception {
        loadAsRoutes("fuse: false\n" + STEPS);
        assertThat(nodes()).containsExactly("process", "filter", "choice", "filter", "process", "to");
        Stream.of("{\"test\":true}", "{\"n\":10,\"a\":{\"b\":1}}", "{\"n\":1,\"a\":{\"b\":1}}")
                .forEach(body -> send("direct:sort", body));
        assertThat(bodies("mock:sorted")).containsExactly("{\"n\":10,\"a\":{\"b\":1}}", "{\"n\":1,\"a_b\":1}");
    }

    @Test
    void theTracerSeesEachStepOfAnEndpoint() throws Exception {
        List<String> seen = new ArrayList<>();
        try (CamelContext traced = new DefaultCamelContext()) {
            traced.setTracing(true);
            traced.setTracer(new DefaultTracer() {
                @Override
                public void traceBeforeNode(NamedNode node, Exchange exchange) {
                    seen.add(node.getId());
                }
            });
            traced.getRegistry().bind("sort", STEPS);
            RouteBuilder.addRoutes(traced, routes -> routes.from("direct:in").to("transform:bean:sort"));
            traced.start();
            traced.createProducerTemplate().sendBody("direct:in", "{\"n\":1}");
        }
        assertThat(seen).contains("transform-sort/flat").doesNotContain("transform-sort/(steps)");
    }

    @Test
    void eachInputStartsARoute() throws Exception {
        loadAsRoutes("""
                - {type: flatten, input: "direct:first", output: "direct:link"}
                - {type: select, output: "mock:last", configuration: {fields: [a_b]}}
                """);
        send("direct:first", "{\"a\":{\"b\":1,\"c\":2}}");
        assertThat(bodies("mock:last")).containsExactly("{\"a_b\":1}");
    }

    @Test
    void aRouteNeedsItsEnds() {
        assertThatThrownBy(() -> loadAsRoutes("- type: drop")).hasMessageContaining("needs an input");
        assertThatThrownBy(() -> loadAsRoutes("- {type: drop, input: 'seda:a'}"))
                .hasMessageContaining("needs an output");
        assertThatThrownBy(() -> loadAsRoutes("- {type: drop, input: 'direct:a', output: 'nosuch:b'}"))
                .hasMessageContainingAll(":1:44: ", "nosuch");
    }

    @Test
    void aDispatchedRecordSkipsTheStepsOfLaterRoutesToo() throws Exception {
        loadAsRoutes("""
                - {type: dispatch, input: "direct:first", output: "direct:link", configuration: {routes: [{when: value.n == 1, destination: alerts}]}}
                - {type: select, output: "mock:last", configuration: {fields: [other]}}
                """);
        Stream.of("{\"n\":1}", "{\"n\":2}").forEach(body -> send("direct:first", body));
        assertThat(bodies("mock:last")).containsExactly("{\"n\":1}", "{}");
    }
}
