package io.github.cameltransform.route;

import io.github.cameltransform.kafka.PendingSends;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;

/**
 * Lets the sends of one message's rows overlap. The message is done when Kafka has acknowledged them all. It is not for
 * keyed steps, which would save a row's effect before its send has succeeded.
 */
final class OverlappedSends extends ServiceSupport implements Processor {
    private final Processor rows;

    OverlappedSends(Processor rows) {
        this.rows = rows;
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        PendingSends sends = new PendingSends();
        sends.begin(exchange, 0);
        PendingSends.Failure failure;
        try {
            rows.process(exchange);
        } finally {
            failure = sends.await();
        }
        if (failure != null && !exchange.isFailed()) {
            exchange.setRouteStop(false);
            throw failure.cause();
        }
    }

    @Override
    protected void doStart() {
        ServiceHelper.startService(rows);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(rows);
    }
}
