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
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
        /** The URL is whole or, if it starts with a slash, a path and a query. Escapes are optional, and a star is any text. */
        boolean fits(@Nullable String wantedMethod, String wantedUrl) {
            String part = wantedUrl.startsWith("/") ? url.replaceFirst("^[^/]*//[^/?]*", "") : url;
            String pattern = Stream.of(wantedUrl.split("\\*", -1))
                    .map(Pattern::quote)
                    .collect(Collectors.joining(".*", "(?s)", ""));
            String decoded = URLDecoder.decode(
                    part.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
            return (wantedMethod == null || wantedMethod.equalsIgnoreCase(method))
                    && (part.matches(pattern) || decoded.matches(pattern));
        }

        @Override
        public String toString() {
            return (method + " " + url).strip();
        }
    }

    private final List<CannedReply> canned;
    private final int[] uses;
    private final Consumer<Request> observer;

    public Replies(List<CannedReply> canned, Consumer<Request> observer) {
        this.canned = canned;
        this.observer = observer;
        uses = new int[canned.size()];
    }

    public static Replies none(Consumer<Request> observer) {
        return new Replies(List.of(), observer);
    }

    public List<CannedReply> unused() {
        return IntStream.range(0, uses.length)
                .filter(index -> uses[index] == 0)
                .mapToObj(canned::get)
                .toList();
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
        String name = address.withoutOptions();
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
        Function<@Nullable Integer, Request> request = status ->
                new Request(method, url, headers, body == null ? null : new String(body, UTF_8), needsReply, status);
        Request unanswered = request.apply(null);
        for (int index = 0; index < uses.length; index++) {
            CannedReply reply = canned.get(index);
            if (uses[index] < reply.times() && unanswered.fits(reply.method(), reply.url())) {
                uses[index]++;
                observer.accept(request.apply(reply.status()));
                return new Callers.Reply(reply.status(), null, reply.body().getBytes(UTF_8));
            }
        }
        observer.accept(unanswered);
        return new Callers.Reply(NO_CONTENT, null, new byte[0]);
    }
}
