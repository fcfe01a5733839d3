package io.github.cameltransform.step;

import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.GroupKeys;
import io.github.cameltransform.group.OpenGroups;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.KeyedState;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Knows a record again by its id, so that a source which delivers it twice does not have it counted twice. */
record Redeliveries(Formula id, Duration memory, KeyedState seen) {
    static final String ID_DOC =
            "Gives each record's id. A record whose id was seen before is not counted again. Topics need none.";
    static final String MEMORY_DOC = "How long an id is remembered.";

    /** What opens it on an engine; that gives null if the step has no id. */
    static Function<KeyedPlan.Engine, @Nullable Redeliveries> compile(
            @Nullable SourceText id, Duration memory, StepContext context) {
        if (id == null) {
            return engine -> null;
        }
        Formula formula = context.formula(context.expand(id));
        return engine -> new Redeliveries(formula, memory, engine.notes("ids"));
    }

    /** What the work gave when this record first came. It is done now if this is that time. */
    byte[] once(TransformRecord record, Supplier<byte[]> work) {
        Object value = id.evaluate(record);
        if (value == null) {
            throw new TransformException(ErrorCode.NULL_REQUIRED, "the record's id is null").writing("id");
        }
        String key = GroupKeys.of(value);
        byte[] outcome = seen.get(key);
        if (outcome == null) {
            outcome = work.get();
            seen.put(key, outcome, OpenGroups.deadline(memory));
        }
        return outcome;
    }
}
