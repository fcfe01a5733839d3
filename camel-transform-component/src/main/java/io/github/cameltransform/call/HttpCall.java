package io.github.cameltransform.call;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A call to an HTTP server, with JSON both ways. */
public final class HttpCall implements Call {
    /** The methods that a call may have. */
    public enum Method {
        GET,
        POST,
        PUT,
        PATCH,
        DELETE;

        public boolean takesBody() {
            return this != GET && this != DELETE;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Method method;
    private final UrlTemplate url;
    private final HeaderTemplates headers;
    private final @Nullable JsonTemplate body;
    private final Attempts attempts;
    private final int replyBytes;

    /** Checks the call. A fault in the URL, or a missing client, is thrown as a {@code LoadException}. */
    public HttpCall(
            Method method,
            Template url,
            List<Header> headers,
            @Nullable Template body,
            Limits limits,
            Callers callers,
            Faults faults) {
        if (body != null && !method.takesBody()) {
            faults.add(
                    body.source().fault("bad-option", method + " sends no body").withHint("did you mean post?"));
        }
        this.method = method;
        this.headers = new HeaderTemplates(headers, true, faults);
        this.body = body == null ? null : new JsonTemplate(body, faults);
        this.url = new UrlTemplate(url);

        SourceText origin = url.source().becomes(this.url.origin);
        attempts = new Attempts(callers.server(origin, limits), origin.text(), limits);
        replyBytes = limits.replyBytes();
    }

    @Override
    public @Nullable Object call(TransformRecord record, boolean needsReply) {
        Map<String, String> filled = headers.fill(record);
        filled.putIfAbsent("Content-Type", "application/json");
        filled.putIfAbsent("Accept", "application/json, */*;q=0.1");
        Callers.Reply reply = attempts.send(new Callers.Request(
                method.name(), url.fill(record), filled, body == null ? null : body.fill(record), needsReply));
        return needsReply && reply.status() != 204 ? Call.parse(reply.body(), replyBytes, url.origin) : Struct.MISSING;
    }
}
