package io.github.cameltransform.call;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Secrets;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An engine's ways to the outside. What is wrong at load is a {@code LoadException}; nothing connects before a call. */
public interface Callers {
    /** One HTTP server. */
    interface Server {
        /** Makes one attempt, on a new connection if asked. An exception's message is fit for a user, and quotes nothing of the request. */
        Reply send(Request request, boolean newConnection) throws IOException;

        /** How long to pause before another attempt. A stand-in for a server needs no time to recover. */
        default long pauseMillis(long usual) {
            return usual;
        }
    }

    /** One Camel endpoint. */
    interface Endpoint {
        /** Like {@link Call#call}. The body is text or bytes. */
        @Nullable
        Object send(@Nullable Object body, Map<String, String> headers, boolean needsReply);
    }

    /**
     * An HTTP request, whose URL is encoded.
     *
     * @param needsReply whether the reply's body counts. If not, the status settles the request, whatever follows it.
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Request(
            String method, String url, Map<String, String> headers, byte @Nullable [] body, boolean needsReply) {}

    /** An HTTP reply. A body that is too long is cut off one byte past the limit. */
    @SuppressWarnings("ArrayRecordComponent")
    record Reply(int status, @Nullable String retryAfter, byte[] body) {}

    /** The server at a scheme, host and port. */
    Server server(SourceText origin, Limits limits);

    Endpoint endpoint(Address address, int replyBytes, Secrets secrets);
}
