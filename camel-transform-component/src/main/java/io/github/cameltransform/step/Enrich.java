package io.github.cameltransform.step;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.call.Call;
import io.github.cameltransform.call.HttpCall;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@StepKind(
        name = "enrich",
        doc =
                "[Calls](calls.md) an HTTP server or a Camel endpoint, and merges the JSON object that it replies into the value. Nested objects merge, and the reply wins a clash. With no reply, the record stays as it was. A tombstone passes without a call.")
public record Enrich(
        Target target,

        @Option(doc = "Keeps only these paths of the reply.", nonEmpty = true)
        List<SourceText> fields,

        @Option(
                doc =
                        "A [target](#targets-of-compute) such as `value.author`, to set to the reply. That may then be any JSON.")
        @Nullable
        SourceText into)
        implements StepDefinition {
    @Override
    public Step create(StepContext context) {
        Call call = target.compile(HttpCall.Method.GET, context);
        Step select = fields.isEmpty() ? record -> record : new Select(fields).create(context.reporting(inReply -> {}));
        Formula reply = record -> {
            Object stored = call.call(record, true);
            return stored == Struct.MISSING
                    ? stored
                    : requireNonNull(onReply(select, record.withValue(stored))).storedValue();
        };
        ComputeTarget field = into == null ? null : ComputeTarget.parse(into, context);
        return field == null
                ? merging(reply)
                : record -> {
                    Object stored = record.value() == null ? Struct.MISSING : reply.evaluate(record);
                    return stored == Struct.MISSING ? record : field.write(record, Deferred.resolve(stored));
                };
    }

    @Override
    public @Nullable List<String> addedNames() {
        return into != null
                ? ComputeTarget.addedNames(List.of(into))
                : fields.isEmpty()
                        ? null
                        : fields.stream().map(SourceText::text).toList();
    }

    @Override
    public boolean needsEnvelope() {
        return into != null && !into.text().startsWith("value");
    }

    /** Applies a step to a record whose value is a reply, so that its failure does not seem to be about the record's own. */
    public static @Nullable TransformRecord onReply(Step step, TransformRecord reply) {
        try {
            return step.apply(reply);
        } catch (TransformException failure) {
            throw failure.code() == ErrorCode.NOT_STRUCTURED
                    ? new TransformException(ErrorCode.BAD_REPLY, "in the reply, " + failure.reason())
                    : failure;
        }
    }

    @Override
    public Calling calling() {
        return new Calling(target.limits().concurrency(), false);
    }

    /** The step that merges a result into the value. The result is a stored value, or {@link Struct#MISSING}. */
    public static Step merging(Formula result) {
        return record -> {
            if (record.value() == null) {
                return record;
            }
            // Before the call, which would be made in vain.
            if (!(record.value() instanceof Struct value)) {
                throw Values.hasNoFields(record.value()).reading("value");
            }
            Object stored = result.evaluate(record);
            if (stored == Struct.MISSING) {
                return record;
            }
            if (!(Deferred.resolve(stored) instanceof Struct addition)) {
                throw new TransformException(
                        ErrorCode.BAD_REPLY,
                        "the result is " + Values.describe(Deferred.resolve(stored))
                                + ", and only a JSON object can be merged");
            }
            return record.withValue(merge(value, addition));
        };
    }

    private static Struct merge(Struct value, Struct addition) {
        Struct merged = value;
        for (Map.Entry<String, @Nullable Object> member :
                addition.storedMembers().entrySet()) {
            FieldName name = new FieldName(member.getKey());
            Struct inner = Struct.from(member.getValue());
            merged = merged.with(
                    name,
                    inner != null && value.member(name) instanceof Struct own ? merge(own, inner) : member.getValue());
        }
        return merged;
    }
}
