package io.github.cameltransform.keyed;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.record.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A route from direct:in through a pipeline, whose output is a route that notes what it gets. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class KeyedTestSupport {
    static final String SUM_OF_THREE =
            "{type: aggregate, configuration: {by: value.k, size: 3, fields: [{name: sum, function: sum, expression: value.n}]}}";

    @TempDir
    Path folder;

    final List<Message> results = new CopyOnWriteArrayList<>();
    final List<Message> deadLetters = new CopyOnWriteArrayList<>();
    volatile boolean outputFails;
    CamelContext context;
    ProducerTemplate template;

    @AfterEach
    void stop() {
        if (context != null) {
            context.stop();
        }
    }

    /** The steps as a pipeline, with its state in the test's folder. The last step writes to direct:out. */
    String pipeline(String settings, String... steps) {
        return "{" + settings + "state: '" + folder + "', pipeline: ["
                + String.join(", ", steps).replaceFirst("}$", ", output: 'direct:out'}") + "]}";
    }

    static String script(String source, String options) {
        return "{type: aggregate, configuration: {" + options + "script: " + Json.text(source) + "}}";
    }

    /** Stops what has run so far. */
    void start(String... steps) throws Exception {
        startWith(pipeline("", steps), routes -> routes.from("direct:in").to("transform:bean:steps"));
    }

    void startWith(String pipeline, LambdaRouteBuilder routes) throws Exception {
        stop();
        context = new DefaultCamelContext();
        context.getRegistry().bind("steps", pipeline);
        RouteBuilder.addRoutes(context, own -> {
            own.from("direct:out").process(exchange -> {
                if (outputFails) {
                    throw new IOException("the output is down");
                }
                results.add(exchange.getMessage().copy());
            });
            own.from("direct:dead")
                    .process(exchange -> deadLetters.add(exchange.getMessage().copy()));
        });
        RouteBuilder.addRoutes(context, routes);
        context.start();
        template = context.createProducerTemplate();
    }

    void send(Object... bodies) {
        for (Object body : bodies) {
            template.sendBody("direct:in", body);
        }
    }

    /** Sends records of one group. */
    void sendNumbers(int... numbers) {
        IntStream.of(numbers).forEach(n -> send("{\"k\":\"a\",\"n\":" + n + "}"));
    }

    String failureOf(Object body) {
        Exception failure = template.send(
                        "direct:in", exchange -> exchange.getMessage().setBody(body))
                .getException();
        assertThat(failure).as("the failure of %s", body).isNotNull();
        return failure.getMessage();
    }

    List<Object> bodies() {
        return results.stream().map(Message::getBody).toList();
    }
}
