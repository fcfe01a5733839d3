package io.github.cameltransform.column;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.step.Borrowed;
import io.github.cameltransform.step.Literal;
import io.github.cameltransform.step.Option;
import io.github.cameltransform.step.StepContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Limits on a number, or on the length of a string or an array. Both ends are included. */
@Borrowed
public record Bounds(
        @Option(doc = "The least.") @Nullable Literal min,
        @Option(doc = "The most.") @Nullable Literal max,

        @Option(doc = "`reject` (the default), or `clamp`: move to the bound, cut, or pad.") @Nullable
        SourceText action,

        @Option(doc = "What `clamp` repeats up to `min`.") @Nullable
        Literal pad,

        SourceText place) {
    private static final int MOST_PADDED = 1 << 20;

    /** What holds a converted value to these limits; null if they set none. */
    @Nullable
    UnaryOperator<Object> compile(ValueType type, StepContext context) {
        Number least = number(min, context);
        Number most = number(max, context);
        String chosen = action == null || !Columns.isSet(action) ? "reject" : action.text();
        boolean clamps = chosen.equals("clamp");
        if (!clamps && !chosen.equals("reject")) {
            context.fault(requireNonNull(action)
                    .fault("bad-option", "unknown action " + chosen)
                    .suggesting(chosen, List.of("reject", "clamp")));
        }
        if (least == null && most == null) {
            return null;
        }
        if (least != null && most != null && Numbers.compare(least, most) > 0) {
            context.fault(place.fault("bad-option", "min is above max"));
        }
        try {
            if (type instanceof NumberType) {
                return onNumber(type, least, most, clamps);
            }
            if (type == PlainType.STRING || type instanceof ArrayType) {
                return onLength(type, length(least, 0), length(most, Integer.MAX_VALUE), clamps, context);
            }
            context.fault(place.fault("unsupported", "limits on a " + type + " are not implemented")
                    .withHint("they are for numbers, strings and arrays"));
        } catch (TransformException misfit) {
            context.fault(place.fault("bad-option", "the limits do not fit the type: " + misfit.reason()));
        }
        return null;
    }

    private static @Nullable Number number(@Nullable Literal bound, StepContext context) {
        if (bound == null || "".equals(bound.value())) {
            return null;
        }
        Number number = Numbers.parse(Values.text(bound.value()));
        if (number == null) {
            context.fault(bound.place()
                    .fault("unsupported", "limits must be numbers")
                    .withHint("they are for numbers, strings and arrays"));
        }
        return number;
    }

    private static int length(@Nullable Number bound, int otherwise) {
        return bound == null
                ? otherwise
                : (int) Math.min(Integer.MAX_VALUE, ((Number) NumberType.UINT32.convert(bound)).longValue());
    }

    private static UnaryOperator<Object> onNumber(
            ValueType type, @Nullable Number least, @Nullable Number most, boolean clamps) {
        return value -> {
            boolean below = least != null && Numbers.compare((Number) value, least) < 0;
            Number passed = below ? least : most != null && Numbers.compare((Number) value, most) > 0 ? most : null;
            if (passed == null) {
                return value;
            }
            if (!clamps) {
                throw outside("the number", below, passed);
            }
            return type.convert(passed);
        };
    }

    private UnaryOperator<Object> onLength(ValueType type, int least, int most, boolean clamps, StepContext context) {
        Object given = pad == null || !clamps ? null : pad.value();
        int[] padding = Values.text(given).codePoints().toArray();
        Object element = given != null && type instanceof ArrayType array ? array.element(given) : null;
        if (given != null && least > MOST_PADDED) {
            context.fault(place.fault("over-limit", "a value is padded to " + MOST_PADDED + " at most"));
        }
        return value -> {
            int length =
                    value instanceof String text ? text.codePointCount(0, text.length()) : ((List<?>) value).size();
            if (length >= least && length <= most) {
                return value;
            }
            boolean below = length < least;
            if (!clamps || (below && padding.length == 0 && element == null)) {
                throw outside("its length of " + length, below, below ? least : most);
            }
            if (value instanceof String text) {
                StringBuilder resized =
                        new StringBuilder(below ? text : text.substring(0, text.offsetByCodePoints(0, most)));
                for (int added = 0; added < least - length; added++) {
                    resized.appendCodePoint(padding[added % padding.length]);
                }
                return resized.toString();
            }
            List<@Nullable Object> resized = new ArrayList<>(((List<?>) value).subList(0, Math.min(length, most)));
            while (resized.size() < least) {
                resized.add(element);
            }
            return resized;
        };
    }

    private static TransformException outside(String what, boolean below, Number bound) {
        return new TransformException(
                ErrorCode.OUT_OF_RANGE,
                what + (below ? " is below the min of " : " is above the max of ") + Json.text(bound));
    }
}
