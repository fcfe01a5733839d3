package io.github.cameltransform.template;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** A context whose routes go from direct:in to mock:out. */
abstract class TemplateTestSupport {
    CamelContext context = new DefaultCamelContext();

    /** The ways to call a Kamelet in a file. */
    enum Form {
        TO(
                "- route: {id: main, from: {uri: 'direct:in', steps: [{to: {uri: 'kamelet:%s', parameters: %s }}, {to: 'mock:out'}]}}"),
        EIP(
                "- route: {id: main, from: {uri: 'direct:in', steps: [{kamelet: {name: %s, parameters: %s }}, {to: 'mock:out'}]}}"),
        PIPE("""
                apiVersion: camel.apache.org/v1
                kind: Pipe
                metadata: {name: main}
                spec:
                  source: {uri: "direct:in"}
                  steps:
                    - ref: {kind: Kamelet, apiVersion: camel.apache.org/v1, name: %s}
                      properties: %s
                  sink: {uri: "mock:out"}
                """);

        private final String file;

        Form(String file) {
            this.file = file;
        }
    }

    @AfterEach
    void stopCamel() {
        context.stop();
    }

    void renew() {
        context.stop();
        context = new DefaultCamelContext();
    }

    void start(Form form, String action, Map<String, String> properties) throws Exception {
        String mapping = new TreeMap<>(properties)
                .entrySet().stream()
                        .map(entry -> entry.getKey() + ": \""
                                + entry.getValue().replace("\"", "\\\"").replace("\n", "\\n") + "\"")
                        .collect(Collectors.joining(", ", "{", "}"));
        start(form.file.formatted("transform-" + action + "-action", mapping));
    }

    void start(String yaml) throws Exception {
        load(yaml);
        context.start();
    }

    void load(String yaml) throws Exception {
        PluginHelper.getRoutesLoader(context).loadRoutes(ResourceHelper.fromString("routes.yaml", yaml));
    }

    void start(LambdaRouteBuilder routes) throws Exception {
        RouteBuilder.addRoutes(context, routes);
        context.start();
    }

    void bean(String name, String text) {
        context.getRegistry().bind(name, text);
    }

    Exchange sendTo(String uri, String body) {
        return context.createProducerTemplate()
                .send(uri, exchange -> exchange.getMessage().setBody(body));
    }

    /** Sends each, and fails if one does. */
    void send(String... bodies) {
        for (String body : bodies) {
            context.createProducerTemplate().sendBody("direct:in", body);
        }
    }

    List<Exchange> exchanges(String mock) {
        return context.getEndpoint("mock:" + mock, MockEndpoint.class).getReceivedExchanges();
    }

    List<String> bodies(String mock) {
        return exchanges(mock).stream()
                .map(each -> each.getMessage().getBody(String.class))
                .toList();
    }

    /** The messages of the failure and its causes. Empty, if there is no failure. */
    static String refusal(ThrowingCallable start) {
        StringJoiner messages = new StringJoiner("\n");
        for (Throwable cause = catchThrowable(start); cause != null; cause = cause.getCause()) {
            messages.add(cause.toString());
        }
        return messages.toString();
    }
}
