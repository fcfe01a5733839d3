package io.github.cameltransform.call;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What bounds a call.
 *
 * @param timeout for one attempt, from connecting to the reply's last byte
 * @param concurrency how many calls may be in flight
 */
public record Limits(Duration timeout, int retries, int concurrency, int replyBytes) {
    public static final Limits DEFAULT = new Limits(Duration.ofSeconds(10), 3, 64, 4 << 20);

    /** Each call in flight has a thread. */
    public static final int MOST_IN_FLIGHT = 1000;

    /** These limits, but for those that are given. */
    public Limits with(
            @Nullable Duration newTimeout,
            @Nullable Integer newRetries,
            @Nullable Integer newConcurrency,
            @Nullable Integer newReplyBytes) {
        return new Limits(
                requireNonNullElse(newTimeout, timeout),
                requireNonNullElse(newRetries, retries),
                requireNonNullElse(newConcurrency, concurrency),
                requireNonNullElse(newReplyBytes, replyBytes));
    }

    public void check(SourceText place, Faults faults) {
        if (concurrency > MOST_IN_FLIGHT) {
            faults.add(place.fault("over-limit", "concurrency is over " + MOST_IN_FLIGHT));
        }
    }
}
