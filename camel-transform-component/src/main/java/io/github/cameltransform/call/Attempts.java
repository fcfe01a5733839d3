package io.github.cameltransform.call;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import java.io.IOException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Sends a request until it succeeds or its retries are used up. When the server asks for a pause, all requests wait. */
final class Attempts {
    private static final int TOO_MANY_REQUESTS = 429;
    private static final Set<Integer> PASSING = Set.of(408, TOO_MANY_REQUESTS, 500, 502, 503, 504);
    private static final long FIRST_PAUSE_MILLIS = 200;
    private static final long LONGEST_PAUSE_MILLIS = 60_000;

    private final Callers.Server server;
    private final String origin;
    private final Limits limits;
    private final AtomicLong successes = new AtomicLong();

    /** On the scale of {@link System#nanoTime}. */
    private final AtomicLong notBefore = new AtomicLong(System.nanoTime());

    Attempts(Callers.Server server, String origin, Limits limits) {
        this.server = server;
        this.origin = origin;
        this.limits = limits;
    }

    /** Gives a reply that is 2xx, or fails the record. */
    Callers.Reply send(Callers.Request request) {
        int failures = 0;
        long successesSeen = successes.get();
        long ownTime = System.nanoTime();
        boolean hungUp = false;
        for (int attempt = 1; ; attempt++) {
            awaitTurn(ownTime);
            Callers.Reply reply = null;
            String problem;
            try {
                reply = server.send(request, hungUp);
                problem = "the status is " + reply.status();
            } catch (IOException failure) {
                problem = String.valueOf(failure.getMessage());
                // The other connections in the pool may be just as dead.
                hungUp = true;
            }
            int status = reply == null ? 0 : reply.status();
            if (status / 100 == 2) {
                successes.incrementAndGet();
                return requireNonNull(reply);
            }
            // Under a rate limit our own requests crowd each other out, which is no fault of this one.
            boolean crowdedOut = status == TOO_MANY_REQUESTS
                    && limits.retries() > 0
                    && successes.get() > successesSeen
                    && attempt < limits.concurrency();
            successesSeen = successes.get();
            failures += crowdedOut ? 0 : 1;
            long asked = reply == null ? -1 : millis(reply.retryAfter());
            if (failures > limits.retries() || (reply != null && !PASSING.contains(status))) {
                throw failure(request, problem, attempt);
            } else if (asked > LONGEST_PAUSE_MILLIS) {
                throw failure(request, problem + ", and Retry-After is over a minute", attempt);
            }
            ownTime = System.nanoTime()
                    + TimeUnit.MILLISECONDS.toNanos(server.pauseMillis(Math.max(asked, backOff(failures))));
            if (asked >= 0 || status == TOO_MANY_REQUESTS) {
                notBefore.accumulateAndGet(ownTime, Attempts::later);
            }
        }
    }

    /** It doubles each time, and has a random part so that requests which failed together do not return together. */
    private static long backOff(int failures) {
        long pause = FIRST_PAUSE_MILLIS << Math.min(Math.max(failures - 1, 0), 7);
        return pause + ThreadLocalRandom.current().nextLong(pause / 2);
    }

    private static long later(long first, long second) {
        return first - second > 0 ? first : second;
    }

    private void awaitTurn(long ownTime) {
        try {
            long wait;
            while ((wait = later(ownTime, notBefore.get()) - System.nanoTime()) > 0) {
                TimeUnit.NANOSECONDS.sleep(wait);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
        if (Thread.currentThread().isInterrupted()) {
            // Not a failure of the record, which a policy would dispose of.
            throw new CancellationException("a call to " + origin + " was interrupted");
        }
    }

    /** Retry-After is a number of seconds, or a date. This is negative if it is neither. */
    private static long millis(@Nullable String retryAfter) {
        String text = retryAfter == null ? "" : retryAfter.strip();
        if (text.matches("\\d+(\\.\\d+)?")) {
            return (long) Math.ceil(Double.parseDouble(text) * 1000);
        }
        try {
            Instant time = ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant();
            return Math.max(0, time.toEpochMilli() - System.currentTimeMillis());
        } catch (DateTimeParseException unreadable) {
            return -1;
        }
    }

    /** The path and the query stay out, as they hold the record's data. */
    private TransformException failure(Callers.Request request, String problem, int attempts) {
        return new TransformException(
                ErrorCode.CALL_FAILED,
                request.method() + " to " + origin + " failed" + (attempts > 1 ? " " + attempts + " times" : "") + ": "
                        + problem);
    }
}
