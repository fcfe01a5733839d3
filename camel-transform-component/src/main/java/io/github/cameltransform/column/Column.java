package io.github.cameltransform.column;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.step.StepContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One column, ready for rows. */
record Column(String name, Datatype spec, Lookup lookup, ValueRule rule) {
    static Column of(
            ColumnSpec column, Datatype spec, Lookup lookup, List<SourceText> nullValues, StepContext context) {
        ValueRule rule = new ValueRule(spec, nullValues, context);
        if (spec.primary() && !(rule.type instanceof TimeType)) {
            context.fault(spec.type().fault("bad-option", "only a time can be primary"));
        }
        boolean takesText = rule.type == PlainType.STRING || (rule.type instanceof MapType map && map.takesText());
        if ((spec.catchAll() || spec.catchRejects()) && !takesText) {
            context.fault(spec.type()
                    .fault(
                            "bad-option",
                            (spec.catchAll() ? "catch_all" : "catch_rejects")
                                    + " needs a map of string to string, or a string"));
        }
        return new Column(column.name().text(), spec, lookup, rule);
    }

    boolean hasScript() {
        return Columns.isSet(spec.script());
    }

    /** Whether its value is that of other columns and fields. */
    boolean catches() {
        return !hasScript() && (spec.catchAll() || spec.catchRejects());
    }

    /** The value of a column that {@link #catches}. */
    @Nullable
    Object caught(Map<String, ?> unnamed, Map<String, String> rejects) {
        Map<String, String> texts = new LinkedHashMap<>();
        if (spec.catchAll()) {
            unnamed.forEach((field, stored) -> texts.put(field, PlainType.text(stored)));
        }
        if (spec.catchRejects()) {
            texts.putAll(rejects);
        }
        return rule.type == PlainType.STRING ? rule.fit(Struct.of(texts)) : Struct.of(texts);
    }
}
