package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.call.HttpCall;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.step.Target;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code enrich} or {@code each} calls. Texts may hold <code>#{expression}</code>, as in a pipeline file. */
public final class CallBuilder {
    private final @Nullable SourceText url;
    private final @Nullable Address endpoint;
    private final Map<SourceText, SourceText> headers = new LinkedHashMap<>();
    private HttpCall.@Nullable Method method;
    private @Nullable SourceText body;
    private @Nullable Duration timeout;
    private @Nullable Integer retries;
    private @Nullable Integer concurrency;
    private @Nullable Integer maxReplyBytes;

    CallBuilder(@Nullable SourceText url, @Nullable Address endpoint) {
        this.url = url;
        this.endpoint = endpoint;
    }

    public CallBuilder method(HttpCall.Method method) {
        this.method = method;
        return this;
    }

    public CallBuilder body(String json) {
        body = SourceText.of("body", json);
        return this;
    }

    public CallBuilder header(String name, String text) {
        headers.put(SourceText.of("header", name), SourceText.of(name, text));
        return this;
    }

    public CallBuilder timeout(Duration limit) {
        timeout = Transform.positive(limit);
        return this;
    }

    public CallBuilder retries(int count) {
        retries = atLeast(0, count);
        return this;
    }

    public CallBuilder concurrency(int calls) {
        concurrency = atLeast(1, calls);
        return this;
    }

    public CallBuilder maxReplyBytes(int bytes) {
        maxReplyBytes = Math.min(atLeast(1, bytes), Integer.MAX_VALUE - 1);
        return this;
    }

    private static int atLeast(int least, int number) {
        if (number < least) {
            throw new IllegalArgumentException("The number must be " + least + " or more");
        }
        return number;
    }

    Target build() {
        return new Target(
                url != null ? url : requireNonNull(endpoint).source(),
                url,
                endpoint,
                method,
                body,
                new LinkedHashMap<>(headers),
                timeout,
                retries,
                concurrency,
                maxReplyBytes);
    }
}
