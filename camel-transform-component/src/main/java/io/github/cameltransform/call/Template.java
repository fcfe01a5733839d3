package io.github.cameltransform.call;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Setting;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Text with holes for values.
 *
 * @param literals what its author wrote before, between and after the holes
 */
public record Template(SourceText source, List<String> literals, List<Hole> holes) {
    /**
     * Where a value goes.
     *
     * @param constant the value's text, if that is known at load
     */
    public record Hole(
            SourceText place, Formula value, @Nullable String constant) {
        /** The hole for one <code>${ }</code>. */
        public static Hole ofSetting(SourceText placeholder, Parameters parameters, Faults faults) {
            Object value = parameters.value(new Setting.Scalar(placeholder, false), faults);
            return new Hole(
                    placeholder,
                    record -> value,
                    parameters.intoText(placeholder, faults).text());
        }

        @Nullable
        Object evaluate(TransformRecord record) {
            try {
                Object result = value.evaluate(record);
                Values.requireFinite(result);
                return result;
            } catch (TransformException failure) {
                throw failure.reading(place.text());
            }
        }

        /** Null for a value that is null or missing. */
        public @Nullable String text(TransformRecord record) {
            if (constant != null) {
                return constant;
            }
            Object result = evaluate(record);
            return result == null ? null : plain(result);
        }
    }

    public static Template of(SourceText literal) {
        return new Template(literal, List.of(literal.text()), List.of());
    }

    public static Template of(Hole hole) {
        return new Template(hole.place(), List.of("", ""), List.of(hole));
    }

    /** A value as text. A number keeps its digits. */
    public static String plain(Object value) {
        return value instanceof Number ? Json.text(value) : Values.text(value);
    }

    public boolean isOneHole() {
        return holes.size() == 1 && String.join("", literals).isEmpty();
    }

    public boolean isConstant() {
        return holes.stream().allMatch(hole -> hole.constant != null);
    }

    /** With each value as its plain text. */
    public String text(TransformRecord record) {
        return fill(index -> requireNonNullElse(holes.get(index).text(record), ""));
    }

    String fill(IntFunction<String> values) {
        StringBuilder filled = new StringBuilder(literals.get(0));
        for (int index = 0; index < holes.size(); index++) {
            filled.append(values.apply(index)).append(literals.get(index + 1));
        }
        return filled.toString();
    }
}
