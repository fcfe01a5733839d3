package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import io.github.cameltransform.call.Call;
import io.github.cameltransform.call.Callers;
import io.github.cameltransform.call.Limits;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.http.HttpEndpoints;
import io.github.cameltransform.kafka.TopicException;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.StreamCache;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.util.ObjectHelper;
import org.jspecify.annotations.Nullable;

/** Makes calls through a CamelContext. Each has an exchange of its own, so nothing of a record's message goes along. */
final class CamelCallers implements Callers {
    private final CamelContext context;

    CamelCallers(CamelContext context) {
        this.context = context;
    }

    @Override
    public Server server(SourceText origin, Limits limits) {
        Component component = context.getComponent(origin.text().matches("(?i)https.*") ? "https" : "http");
        if (component == null) {
            throw new LoadException(origin.fault("bad-url", "there is no HTTP client on the class path")
                    .withHint("add org.apache.camel:camel-http"));
        }
        Line line = new Line(() -> {
            org.apache.camel.Endpoint endpoint = HttpEndpoints.create(component, origin.text(), limits);
            context.addService(endpoint, true, true);
            return endpoint;
        });
        return (request, newConnection) ->
                HttpEndpoints.reply(line.send(message -> HttpEndpoints.fill(message, request, newConnection)));
    }

    @Override
    public Endpoint endpoint(Address address, int replyBytes, Secrets secrets) {
        Faults faults = new Faults();
        org.apache.camel.Endpoint endpoint = new Endpoints(context, secrets, faults).endpoint(address);
        faults.throwIfAny();
        Line line = new Line(() -> endpoint);
        MessageRecords records = new MessageRecords(context);
        String name = address.withoutOptions();
        return (body, headers, needsReply) -> {
            Exchange exchange = line.send(message -> {
                message.getExchange().setPattern(needsReply ? ExchangePattern.InOut : ExchangePattern.InOnly);
                message.getHeaders().putAll(headers);
                message.setBody(body);
            });
            if (exchange.isFailed() || exchange.isRollbackOnly()) {
                throw new TransformException(
                        ErrorCode.CALL_FAILED,
                        "the call to " + name + " failed: " + describe(exchange.getException()),
                        exchange.getException());
            }
            return needsReply ? reply(exchange.getMessage(), replyBytes, name, records) : Struct.MISSING;
        };
    }

    /** Other messages than those of input and output may quote the record. */
    private static String describe(@Nullable Exception failure) {
        if (failure == null) {
            return "it was marked for rollback";
        }
        IOException cause = ObjectHelper.getException(IOException.class, failure);
        return cause != null && !(cause instanceof JacksonException)
                ? cause.toString()
                : TopicException.isOurs(failure)
                        ? String.valueOf(failure.getMessage())
                        : failure.getClass().getName();
    }

    private static @Nullable Object reply(Message message, int limit, String name, MessageRecords records) {
        if (message.getBody() instanceof InputStream stream) {
            try (stream) {
                if (stream instanceof StreamCache cache) {
                    cache.reset();
                }
                return Call.parse(stream.readNBytes(limit + 1), limit, name);
            } catch (IOException failure) {
                throw new TransformException(
                        ErrorCode.CALL_FAILED, "the reply of " + name + " cannot be read: " + failure);
            }
        }
        Object stored = records.read(message).storedValue();
        return stored == null
                ? Struct.MISSING
                : stored instanceof Payload ? Call.parse(requireNonNull(Payload.bytes(stored)), limit, name) : stored;
    }

    /** The way to one endpoint. It opens at the first call, and closes with the context. */
    private final class Line {
        private final Callable<org.apache.camel.Endpoint> endpoint;
        private @Nullable ProducerTemplate template;

        Line(Callable<org.apache.camel.Endpoint> endpoint) {
            this.endpoint = endpoint;
        }

        Exchange send(Consumer<Message> request) {
            ProducerTemplate open = open();
            Exchange exchange = new DefaultExchange(context);
            request.accept(exchange.getMessage());
            // An endpoint that cannot start throws here. That is no fault of the record's, and no policy may dispose of
            // it.
            open.send(exchange);
            if (exchange.isFailed() && (Thread.currentThread().isInterrupted() || isCutOff(exchange, open))) {
                // Not a failure of the record, which a policy would dispose of.
                throw new RejectedExecutionException("Camel stopped during a call");
            }
            return exchange;
        }

        /** As Camel stops, the route that is called may go before the one that calls. */
        private boolean isCutOff(Exchange exchange, ProducerTemplate open) {
            return context.isStopping()
                    || ServiceHelper.isStopped(open)
                    || exchange.getException() instanceof RejectedExecutionException;
        }

        private synchronized ProducerTemplate open() {
            if (template == null || (ServiceHelper.isStopped(template) && context.isStarted())) {
                try {
                    template = context.createProducerTemplate();
                    template.setDefaultEndpoint(endpoint.call());
                    context.addService(template, true, true);
                } catch (Exception failure) {
                    template = null;
                    throw RuntimeCamelException.wrapRuntimeCamelException(failure);
                }
            }
            return template;
        }
    }
}
