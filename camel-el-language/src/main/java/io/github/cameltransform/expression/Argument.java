package io.github.cameltransform.expression;

import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Trees;
import io.github.cameltransform.record.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Converts a function's argument to the type of its parameter. */
final class Argument extends Evaluator {
    private static final Set<Class<?>> OTHERS =
            Set.of(Object.class, List.class, Map.class, Pattern.class, ChronoUnit.class);
    private static final List<String> UNITS =
            List.of("years", "months", "days", "hours", "minutes", "seconds", "millis", "nanos");

    private final Evaluator given;
    private final Class<?> type;
    private final @Nullable FieldType scalar;
    private final boolean nullable;
    private final String description;
    private final boolean forUser;

    private final LastUsed<Pattern> patterns = new LastUsed<>(this::pattern);

    private Argument(Evaluator given, Class<?> type, boolean nullable, String description, boolean forUser) {
        this.given = given;
        this.type = type;
        this.scalar = FieldType.forJavaType(type);
        this.nullable = nullable;
        this.description = description;
        this.forUser = forUser;
    }

    static boolean isSupported(Class<?> type) {
        return FieldType.forJavaType(type) != null || OTHERS.contains(type);
    }

    static Evaluator of(Evaluator given, Class<?> type, boolean nullable, String description, boolean forUser) {
        if (type == Object.class && nullable && !forUser) {
            return given;
        }
        Argument argument = new Argument(
                type == BigDecimal.class ? given.forDecimal() : given, type, nullable, description, forUser);
        if (given instanceof Constant && (type == Pattern.class || type == ChronoUnit.class)) {
            return new Constant(argument.evaluate(Constant.NO_RECORD));
        }
        // A user's function may change its argument, so each call needs a copy of its own.
        return argument.isCopied() ? argument : argument.folded(given);
    }

    private boolean isCopied() {
        return forUser && (type == Object.class || type == List.class || type == Map.class || type == byte[].class);
    }

    @Override
    public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
        Object value = given.evaluate(record, element);
        try {
            if (value == null) {
                if (nullable) {
                    return null;
                }
                throw new TransformException(ErrorCode.BAD_ARGUMENT, description + " is null");
            }
            Object converted = value.getClass() == type && type != Instant.class ? value : convert(value);
            return isCopied() ? Trees.copy(converted) : converted;
        } catch (TransformException failure) {
            throw failure.reading(given.field());
        }
    }

    private Object convert(Object value) {
        if (scalar != null) {
            return scalar.convert(value);
        } else if (type == Pattern.class) {
            return patterns.apply(Values.text(value));
        } else if (type == ChronoUnit.class) {
            String unit = Values.text(value);
            if (!UNITS.contains(unit)) {
                throw new TransformException(
                        ErrorCode.BAD_ARGUMENT, description + " is not one of " + String.join(", ", UNITS));
            }
            return ChronoUnit.valueOf(unit.toUpperCase(Locale.ROOT));
        } else if (type.isInstance(value)) {
            return value;
        }
        BrokenJson.refuse(value);
        throw new TransformException(
                ErrorCode.BAD_ARGUMENT,
                description + " is " + Values.describe(value) + ", not a " + (type == List.class ? "list" : "map"));
    }

    private Pattern pattern(String regex) {
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException wrong) {
            throw new TransformException(
                    ErrorCode.BAD_ARGUMENT, description + " is not a regular expression: " + wrong.getDescription());
        }
    }
}
