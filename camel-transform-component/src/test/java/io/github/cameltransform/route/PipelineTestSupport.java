package io.github.cameltransform.route;

import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.test.junit5.CamelTestSupport;

/** A started context, and short ways to put a pipeline into it. */
abstract class PipelineTestSupport extends CamelTestSupport {
    private int pipelines;

    /** The URI of an endpoint that runs this pipeline text. */
    String endpoint(String yaml) {
        context.getRegistry().bind("pipeline" + ++pipelines, yaml);
        return "transform:bean:pipeline" + pipelines;
    }

    /** The URI of a new route that calls the pipeline, and then mock:after. */
    String route(String yaml) throws Exception {
        String transform = endpoint(yaml);
        String start = "direct:in" + pipelines;
        RouteBuilder.addRoutes(
                context, routes -> routes.from(start).to(transform).to("mock:after"));
        return start;
    }

    void loadAsRoutes(String yaml) throws Exception {
        PluginHelper.getRoutesLoader(context)
                .loadRoutes(ResourceHelper.fromString("file" + ++pipelines + ".transform.yaml", yaml));
    }

    Exchange send(String uri, Object body) {
        return send(uri, body, Map.of());
    }

    Exchange send(String uri, Object body, Map<String, Object> headers) {
        return template.send(uri, exchange -> {
            exchange.getMessage().setBody(body);
            headers.forEach(exchange.getMessage()::setHeader);
        });
    }

    /** The body that comes out of one step for this body. */
    Object apply(String step, Object body) throws Exception {
        Exchange exchange = send(route("- " + step), body);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
        return exchange.getMessage().getBody();
    }

    static String compute(String name, String expression) {
        return "{type: compute, configuration: {fields: [{name: \"" + name + "\", expression: \"" + expression
                + "\"}]}}";
    }

    List<Object> bodies(String mock) {
        return getMockEndpoint(mock).getExchanges().stream()
                .map(exchange -> exchange.getMessage().getBody())
                .toList();
    }
}
