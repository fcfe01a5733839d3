package io.github.cameltransform.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.call.Call;
import io.github.cameltransform.call.Callers;
import io.github.cameltransform.call.Limits;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.step.Facilities;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stands in for every server and endpoint that steps call. A call that has no canned reply gets an empty one. */
public final class Replies implements Callers {
    private static final int NO_CONTENT = 204;

    /**
     * A call that a step has made.
     *
     * @param method empty for a Camel endpoint
     * @param status that of its canned reply; null if it has none
     */
    public record Request(
            String method,
            String url,
            Map<String, String> headers,
            @Nullable String body,
            boolean needsReply,
            @Nullable Integer status) {
        @Override
        public String toString() {
            return (method + " " + url).strip();
        }
    }

    private final List<CannedReply> canned;
    private final int[] uses;
    private final Consumer<Request> observer;

    Replies(List<CannedReply> canned, Consumer<Request> observer) {
        this.canned = canned;
        this.observer = observer;
        uses = new int[canned.size()];
    }

    public static Replies none(Consumer<Request> observer) {
        return new Replies(List.of(), observer);
    }

    /** These facilities, with this in place of their calls. */
    public Facilities insteadOfCalls(Facilities real) {
        return new Facilities() {
            @Override
            public @Nullable RecordLanguage find(String name) {
                return real.find(name);
            }

            @Override
            public SourceFile read(String what, String path) throws IOException {
                return real.read(what, path);
            }

            @Override
            public Callers callers() {
                return Replies.this;
            }
        };
    }

    @Override
    public Server server(SourceText origin, Limits limits) {
        return new Server() {
            @Override
            public Callers.Reply send(Callers.Request request, boolean newConnection) {
                return answer(request.method(), request.url(), request.headers(), request.body(), request.needsReply());
            }

            @Override
            public long pauseMillis(long usual) {
                return 0;
            }
        };
    }

    @Override
    public Callers.Endpoint endpoint(Address address, int replyBytes, Secrets secrets) {
        // Its options may hold a password.
        String name = address.text().split("\\?", 2)[0].replaceFirst("[^/]*@", "");
        return (body, headers, needsReply) -> {
            Callers.Reply reply = answer(
                    "", name, headers, body instanceof String text ? text.getBytes(UTF_8) : (byte[]) body, needsReply);
            if (reply.status() / 100 != 2) {
                throw new TransformException(
                        ErrorCode.CALL_FAILED, "the call to " + name + " failed: the status is " + reply.status());
            }
            return needsReply && reply.status() != NO_CONTENT
                    ? Call.parse(reply.body(), replyBytes, name)
                    : Struct.MISSING;
        };
    }

    private Callers.Reply answer(
            String method, String url, Map<String, String> headers, byte @Nullable [] body, boolean needsReply) {
        CannedReply reply = null;
        for (int index = 0; index < uses.length && reply == null; index++) {
            if (uses[index] < canned.get(index).times() && canned.get(index).answers(method, url)) {
                uses[index]++;
                reply = canned.get(index);
            }
        }
        observer.accept(new Request(
                method,
                url,
                headers,
                body == null ? null : new String(body, UTF_8),
                needsReply,
                reply == null ? null : reply.status()));
        return reply == null
                ? new Callers.Reply(NO_CONTENT, null, new byte[0])
                : new Callers.Reply(reply.status(), null, reply.body().getBytes(UTF_8));
    }
}
