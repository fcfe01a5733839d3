package io.github.cameltransform.http;

import io.github.cameltransform.call.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.ExecChain;
import org.apache.hc.client5.http.classic.ExecChainHandler;
import org.apache.hc.core5.concurrent.Cancellable;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;

/**
 * Reads a whole reply within the limits. The client's own timeouts are for silence only, and Camel would read a reply
 * to its end, so a server that drips or never ends would hold the record for ever.
 */
record BoundedExchange(Limits limits) implements ExecChainHandler {
    /** Camel passes nothing but headers on to the client. These two are not sent, and no header of a user's has a space. */
    static final String NEW_CONNECTION = "new connection";

    static final String STATUS_ONLY = "status only";

    static final class TooSlow extends IOException {
        private static final long serialVersionUID = 1L;

        TooSlow(Duration timeout) {
            super("no whole reply in " + timeout.toMillis() + " ms");
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public ClassicHttpResponse execute(ClassicHttpRequest request, ExecChain.Scope scope, ExecChain chain)
            throws IOException, HttpException {
        CompletableFuture<Boolean> inTime = new CompletableFuture<Boolean>()
                .completeOnTimeout(false, limits.timeout().toMillis(), TimeUnit.MILLISECONDS);
        inTime.thenAccept(done -> {
            if (!done) {
                ((Cancellable) scope.originalRequest).cancel();
            }
        });
        boolean statusOnly = request.removeHeaders(STATUS_ONLY);
        ClassicHttpResponse whole = null;
        try {
            if (request.removeHeaders(NEW_CONNECTION)) {
                dropConnection(scope);
            }
            ClassicHttpResponse reply = chain.proceed(request, scope);
            whole = new BasicClassicHttpResponse(reply.getCode());
            whole.setHeaders(reply.getHeaders(HttpHeaders.RETRY_AFTER));
            if (reply.getEntity() != null) {
                whole.setEntity(new ByteArrayEntity(read(reply.getEntity().getContent(), scope), null));
            }
            // A reply with no stated length seems to end when its connection is cut.
            if (inTime.complete(true) || statusOnly) {
                return whole;
            }
        } catch (IOException | RuntimeException failure) {
            scope.execRuntime.discardEndpoint();
            if (whole != null && statusOnly) {
                return whole;
            } else if (inTime.complete(true)) {
                throw failure;
            }
        } finally {
            inTime.complete(true);
        }
        throw new TooSlow(limits.timeout());
    }

    /** Takes a connection from the pool and closes it, so that the client opens one in its place. */
    private static void dropConnection(ExecChain.Scope scope) throws IOException {
        scope.execRuntime.acquireEndpoint(scope.exchangeId, scope.route, null, scope.clientContext);
        scope.execRuntime.disconnectEndpoint();
    }

    private byte[] read(InputStream content, ExecChain.Scope scope) throws IOException {
        byte[] body = content.readNBytes(limits.replyBytes() + 1);
        if (body.length > limits.replyBytes()) {
            // Closing would read the rest, in order to keep the connection.
            scope.execRuntime.discardEndpoint();
        } else {
            content.close();
        }
        return body;
    }
}
