package io.github.cameltransform.http;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.call.Callers;
import io.github.cameltransform.call.Limits;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Locale;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.http.HttpClientConfigurer;
import org.apache.camel.component.http.HttpEndpoint;
import org.apache.camel.support.DefaultHeaderFilterStrategy;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.MalformedChunkCodingException;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;

/** Makes the endpoint for one server from the application's component, whose proxy and TLS settings it keeps. */
public final class HttpEndpoints {
    private HttpEndpoints() {}

    public static Endpoint create(Component component, String origin, Limits limits) throws Exception {
        // Callers bound what is in flight, and must not also queue for a connection.
        int connections = 4 * Limits.MOST_IN_FLIGHT;
        HttpEndpoint endpoint = (HttpEndpoint) component.createEndpoint(origin.toLowerCase(Locale.ROOT)
                + "?maxTotalConnections=" + connections + "&connectionsPerRoute=" + connections);
        endpoint.setThrowExceptionOnFailure(false);
        endpoint.setSkipControlHeaders(false);
        endpoint.setSkipRequestHeaders(false);
        endpoint.setSkipResponseHeaders(false);
        endpoint.setCopyHeaders(false);
        // The usual strategy would drop some that the step asks for, such as Cache-Control.
        DefaultHeaderFilterStrategy filter = new DefaultHeaderFilterStrategy();
        filter.setOutFilterStartsWith("Camel");
        endpoint.setHeaderFilterStrategy(filter);
        HttpClientConfigurer applications = endpoint.getHttpClientConfigurer();
        endpoint.setHttpClientConfigurer(client -> {
            if (applications != null) {
                applications.configureHttpClient(client);
            }
            // A cookie would carry one record's data into the next one's request.
            client.disableAutomaticRetries()
                    .disableRedirectHandling()
                    .disableCookieManagement()
                    .addExecInterceptorFirst("bounds", new BoundedExchange(limits));
        });
        return endpoint;
    }

    public static void fill(Message message, Callers.Request request, boolean newConnection) {
        message.getHeaders().putAll(request.headers());
        message.setHeader(BoundedExchange.NEW_CONNECTION, newConnection ? "true" : null);
        message.setHeader(BoundedExchange.STATUS_ONLY, request.needsReply() ? null : "true");
        message.setHeader(Exchange.HTTP_METHOD, request.method());
        message.setHeader(Exchange.HTTP_URI, request.url());
        // As an entity, Camel leaves the body and the Content-Type as they are.
        message.setBody(request.body() == null ? null : new ByteArrayEntity(request.body(), null));
    }

    public static Callers.Reply reply(Exchange exchange) throws IOException {
        if (exchange.getException() != null) {
            throw new IOException(describe(exchange.getException()));
        }
        Message message = exchange.getMessage();
        return new Callers.Reply(
                message.getHeader(Exchange.HTTP_RESPONSE_CODE, int.class),
                message.getHeader(HttpHeaders.RETRY_AFTER, String.class),
                requireNonNullElse(message.getBody(byte[].class), new byte[0]));
    }

    /** In words of our own, as the client's may quote the URL or the reply. */
    private static String describe(Exception failure) {
        return switch (failure) {
            case BoundedExchange.TooSlow _, SSLHandshakeException _ -> String.valueOf(failure.getMessage());
            case SSLException _ -> "TLS failed; is that port for https?";
            case UnknownHostException _ -> "the host is unknown";
            case ConnectException _ -> "cannot connect";
            case NoHttpResponseException _,
                    ConnectionClosedException _,
                    MalformedChunkCodingException _,
                    SocketException _ -> "the server hung up";
            default -> "the reply cannot be read (" + failure.getClass().getSimpleName() + ")";
        };
    }
}
