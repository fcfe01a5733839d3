package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.CallRules;
import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.LastUsed;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** How Spark's functions are named, and how their arguments convert without a cast. */
final class CallConventions implements CallRules {
    private static final Map<Class<?>, Function<Object, Object>> CONVERSIONS = Map.of(
            String.class, CallConventions::text,
            int.class, value -> Casts.toInt(numberOrText(value)),
            Integer.class, value -> Casts.toInt(numberOrText(value)),
            long.class, value -> Casts.toLong(numberOrText(value)),
            double.class, value -> Casts.toDouble(numberOrText(value)),
            boolean.class, value -> requireNonNull(Casts.truth(value)),
            Number.class, CallConventions::number,
            byte[].class, value -> value instanceof byte[] ? value : Casts.toBinary(text(value)),
            LocalDate.class, Timestamps::date,
            Instant.class, Timestamps::instant);

    /** Text that takes work to read. A constant is read at load, and other text when it differs from the last. */
    private static final Map<Class<?>, Function<String, Object>> PREPARED = Map.of(
            Pattern.class, CallConventions::regex,
            ZoneId.class, Timestamps::zone,
            Charset.class, EncodingFunctions::charset,
            DatePattern.class, DatePattern::new,
            NumberPattern.class, NumberPattern::new,
            JsonPath.class, JsonPath::new,
            TemporalUnit.class, TimestampFunctions::unit);

    @Override
    public String name(Method method) {
        return method.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean isNullForNull() {
        return true;
    }

    @Override
    public Evaluator argument(Evaluator given, Class<?> type, boolean nullable, String description) {
        if (Lambda.fits(given, type, description) || type == Object.class) {
            return given;
        } else if (type == Term.class) {
            // A value that stands in for an omitted term.
            return given instanceof Constant constant && !(constant.value() instanceof Term)
                    ? new Constant(Term.constant(constant.value()))
                    : given;
        }
        Function<String, Object> reader = PREPARED.get(type);
        Function<Object, Object> conversion = reader != null
                ? new LastUsed<>(reader).compose(CallConventions::text)
                : type == List.class
                        ? Elements::require
                        : type == Mapping.class ? CallConventions::map : requireNonNull(CONVERSIONS.get(type));
        Converted converted = new Converted(given, type, conversion, description);
        if (reader != null && given instanceof Constant) {
            return new Constant(converted.evaluate(Constant.NO_RECORD));
        }
        return converted.folded(given);
    }

    @Override
    public TransformException explain(String function, Throwable cause) {
        if (cause instanceof ArithmeticException || cause instanceof DateTimeException) {
            return Failures.outOfRange(function, cause);
        }
        // The JDK's own message would quote the data.
        return cause instanceof IllegalArgumentException || cause instanceof IndexOutOfBoundsException
                ? Failures.badArgument(function + " cannot work with these arguments ("
                        + cause.getClass().getSimpleName() + ")")
                : CallRules.super.explain(function, cause);
    }

    static String text(Object value) {
        if (Kind.of(value).isContainer()) {
            throw Failures.isNot(value, "text; cast it, or use to_json");
        }
        return Casts.text(value);
    }

    static Number number(Object value) {
        return numberOrText(value) instanceof Number same ? same : Double.valueOf(Casts.toDouble(value));
    }

    static long whole(Object value) {
        if (!Numbers.isLong(value)) {
            throw Failures.isNot(value, "a whole number");
        }
        return ((Number) value).longValue();
    }

    private static Object numberOrText(Object value) {
        if (value instanceof Number || value instanceof String) {
            return value;
        }
        throw Failures.isNot(value, "a number");
    }

    static Mapping map(Object value) {
        Mapping map = Mapping.from(value);
        if (map == null) {
            throw Failures.isNot(value, "a MAP");
        }
        return map;
    }

    private static Pattern regex(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException wrong) {
            throw Failures.badArgument("this is not a regular expression: " + wrong.getDescription());
        }
    }

    private static final class Converted extends Evaluator {
        private final Evaluator given;
        private final Class<?> type;
        private final Function<Object, Object> conversion;
        private final String description;

        Converted(Evaluator given, Class<?> type, Function<Object, Object> conversion, String description) {
            this.given = given;
            this.type = type;
            this.conversion = conversion;
            this.description = description;
        }

        @Override
        public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
            Object value = given.evaluate(record, frame);
            try {
                return value == null || value.getClass() == type ? value : conversion.apply(value);
            } catch (TransformException failure) {
                throw new TransformException(failure.code(), description + ": " + failure.reason())
                        .reading(given.field());
            }
        }
    }
}
