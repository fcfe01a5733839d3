package io.github.cameltransform.benchmark;

import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.DefaultExchange;

/** A started route behind direct:, and records to send through it in turn. */
final class DirectRoute implements AutoCloseable {
    static final int RECORDS = 512;

    final CamelContext context = new DefaultCamelContext();
    final Object[] records;
    private Producer producer;
    private int next;

    DirectRoute(Object[] records) {
        this.records = records;
    }

    void start(Consumer<RouteDefinition> steps) throws Exception {
        RouteBuilder.addRoutes(context, routes -> steps.accept(routes.from("direct:in")));
        context.start();
        producer = context.getEndpoint("direct:in").createProducer();
        producer.start();
    }

    void startPipeline(String yaml) throws Exception {
        context.getRegistry().bind("pipeline", yaml);
        start(route -> route.to("transform:bean:pipeline"));
    }

    Object sendNext() throws Exception {
        Exchange exchange = new DefaultExchange(context);
        exchange.getMessage().setBody(records[next++ % RECORDS]);
        producer.process(exchange);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
        return exchange.getMessage().getBody();
    }

    @Override
    public void close() {
        context.stop();
    }
}
