package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import io.github.cameltransform.record.TransformRecord;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** The functions whose result differs from one record to the next, whatever their arguments. */
final class ClockFunctions {
    private ClockFunctions() {}

    private static Term varying(Kind kind, Function<Frame, Object> next) {
        return Term.of(
                new Evaluator() {
                    @Override
                    public Object evaluate(TransformRecord record, @Nullable Object frame) {
                        return next.apply(Frame.of(frame));
                    }
                },
                SqlType.plain(kind));
    }

    @Fn(
            names = {"current_timestamp", "now"},
            doc = "The time at which the record is processed; the same throughout one expression.",
            examples = @Example(expression = "current_timestamp = now()", result = "true"))
    public static Term currentTimestamp() {
        return varying(Kind.TIMESTAMP, Frame::now);
    }

    @Fn(
            names = {"current_date", "curdate"},
            doc = "Today in UTC.",
            examples = @Example(expression = "current_date = to_date(now())", result = "true"))
    public static Term currentDate() {
        return varying(Kind.DATE, frame -> Timestamps.date(frame.now()));
    }

    @Fn(doc = "The session's time zone.", examples = @Example(expression = "current_timezone()", result = "\"UTC\""))
    public static String currentTimezone() {
        return "UTC";
    }

    @Fn(
            doc = "Like `to_unix_timestamp`; with no argument, of the current time.",
            examples = @Example(expression = "unix_timestamp('1970-01-01 00:01:00')", result = "60"))
    public static Term unixTimestamp(@Omitted @Nullable Term time, @Omitted @Nullable Term pattern) {
        Term given = time == null ? currentTimestamp() : time;
        return pattern == null
                ? SqlFunctions.call("to_unix_timestamp", given)
                : SqlFunctions.call("to_unix_timestamp", given, pattern);
    }

    @Fn(
            names = {"rand", "random"},
            doc = "A random DOUBLE from 0 up to 1. With a seed, the sequence that Spark gives in its first partition.",
            examples = @Example(expression = "rand() < 1", result = "true"))
    public static Term rand(@Omitted @Nullable Term seed) {
        if (seed == null) {
            return varying(Kind.DOUBLE, frame -> ThreadLocalRandom.current().nextDouble());
        } else if (!(seed.node() instanceof Constant)) {
            throw Failures.badArgument("the seed of rand must be a constant");
        }
        Sequence sequence = new Sequence(CallConventions.whole(requireNonNullElse(seed.value(), 0)));
        return varying(Kind.DOUBLE, frame -> sequence.next());
    }

    @Fn(doc = "A random UUID.", examples = @Example(expression = "length(uuid())", result = "36"))
    public static Term uuid() {
        return varying(Kind.STRING, frame -> UUID.randomUUID().toString());
    }

    /** The time that a word such as today stands for where it is written as a constant, or null. */
    static @Nullable Term special(String word) {
        String name = StringFunctions.lower(word.trim());
        int day = List.of("yesterday", "today", "tomorrow").indexOf(name);
        if (day >= 0) {
            return SqlFunctions.call("date_add", currentDate(), Term.constant(day - 1));
        }
        return name.equals("now") ? currentTimestamp() : name.equals("epoch") ? Term.constant(Instant.EPOCH) : null;
    }

    /** Xorshift, started from the seed's hash. */
    private static final class Sequence {
        private static final int HASH_SEED = 0x3c074a61;
        private long state;

        Sequence(long seed) {
            byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(seed).array();
            int low = MurmurHash3.hash32x86(bytes, 0, bytes.length, HASH_SEED);
            state = ((long) MurmurHash3.hash32x86(bytes, 0, bytes.length, low) << Integer.SIZE)
                    | Integer.toUnsignedLong(low);
        }

        synchronized double next() {
            return ((bits(26) << 27) + bits(27)) * 0x1p-53;
        }

        private long bits(int count) {
            state ^= state << 21;
            state ^= state >>> 35;
            state ^= state << 4;
            return state & ((1L << count) - 1);
        }
    }
}
