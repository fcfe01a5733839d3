package io.github.cameltransform.column;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.step.Literal;
import io.github.cameltransform.step.StepContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one datatype does to a value: null values, the default, the type, denullify and limits, in that order. */
final class ValueRule {
    private static final Map<String, ValueType> SIMPLE = new LinkedHashMap<>();

    static {
        Stream.<ValueType>concat(Stream.of(NumberType.values()), Stream.of(PlainType.values()))
                .forEach(type -> SIMPLE.put(type.toString(), type));
        SIMPLE.put("boolean", PlainType.BOOL);
    }

    final ValueType type;
    private final String[] nullValues;
    private final @Nullable Object fallback;
    private final @Nullable Object zero;
    private final @Nullable UnaryOperator<Object> limits;

    /** @param shared texts that stand for null besides the datatype's own */
    ValueRule(Datatype spec, List<SourceText> shared, StepContext context) {
        type = type(spec, context);
        nullValues = Stream.concat(shared.stream(), spec.nullValues().stream())
                .map(SourceText::text)
                .distinct()
                .toArray(String[]::new);
        zero = spec.denullify() ? type.zero() : null;
        limits = spec.limits() == null ? null : spec.limits().compile(type, context);
        fallback = fallback(spec.fallback(), type, context);
    }

    private static ValueType type(Datatype spec, StepContext context) {
        String name = spec.type().text();
        if (TimeType.NAMES.contains(name)) {
            return TimeType.of(spec, context);
        }
        if (name.equals("array") || name.equals("map")) {
            return container(spec, name.equals("array") ? 1 : 2, context);
        }
        ValueType simple = SIMPLE.get(name);
        if (simple == null) {
            List<String> known = Stream.of(List.copyOf(SIMPLE.keySet()), TimeType.NAMES, List.of("array", "map"))
                    .flatMap(List::stream)
                    .toList();
            context.fault(
                    spec.type().fault("unknown-type", "unknown type " + name).suggesting(name, known));
        }
        return requireNonNullElse(simple, PlainType.STRING);
    }

    private static ValueType container(Datatype spec, int needed, StepContext context) {
        List<ValueRule> rules = new ArrayList<>();
        for (Datatype element : spec.elements()) {
            if (Columns.isSet(element.script())) {
                context.fault(requireNonNull(element.script())
                        .fault("unsupported", "a script on an element is not implemented")
                        .withHint("put it on the column"));
            }
            rules.add(new ValueRule(element, List.of(), context));
        }
        boolean checked = rules.size() == needed;
        if (!checked && !rules.isEmpty()) {
            context.fault(spec.type()
                    .fault(
                            "bad-option",
                            needed == 1
                                    ? "an array has one datatype in elements"
                                    : "a map has two datatypes in elements, for its keys and its values"));
        }
        ValueRule first = checked ? rules.get(0) : null;
        return needed == 1 ? new ArrayType(first) : new MapType(first, checked ? rules.get(1) : null);
    }

    private static @Nullable Object fallback(@Nullable Literal written, ValueType type, StepContext context) {
        Object value = written == null ? null : written.value();
        if (written == null || value == null || (value.equals("") && type != PlainType.STRING)) {
            return null;
        }
        try {
            return type.convert(value);
        } catch (TransformException misfit) {
            context.fault(written.place().fault("bad-option", "the default does not fit: " + misfit.reason()));
            return null;
        }
    }

    /** The typed value for a stored one from the input. Null stands for a missing one too. */
    @Nullable
    Object read(@Nullable Object stored) {
        Object value = stored instanceof String ? stored : Deferred.resolve(stored);
        if (value instanceof String text && isNull(text)) {
            value = null;
        }
        return value == null ? finish(fallback) : finish(type.convert(value));
    }

    private boolean isNull(String text) {
        for (String nothing : nullValues) {
            if (nothing.equals(text)) {
                return true;
            }
        }
        return text.isEmpty() && (type != PlainType.STRING || fallback != null);
    }

    /** The typed value for what a script gave. */
    @Nullable
    Object fit(@Nullable Object result) {
        return finish(result == null ? null : type.convert(result));
    }

    private @Nullable Object finish(@Nullable Object converted) {
        Object value = converted == null ? zero : converted;
        return limits == null || value == null ? value : limits.apply(value);
    }

    /** A typed value as it is written. */
    @Nullable
    Object cut(@Nullable Object typed) {
        return typed == null || !type.holdsTimes() ? typed : type.cut(typed);
    }
}
