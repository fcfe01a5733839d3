package io.github.cameltransform.step;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.BodyType;
import io.github.cameltransform.group.FieldGrouping;
import io.github.cameltransform.group.GroupKeys;
import io.github.cameltransform.group.GroupScript;
import io.github.cameltransform.group.Grouping;
import io.github.cameltransform.group.Reducer;
import io.github.cameltransform.group.ScriptGrouping;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@StepKind(
        name = "aggregate",
        doc =
                "Gathers records into groups, and gives one record for each group that is released. It takes `fields` or a `script`; see [aggregation](aggregation.md).")
public record Aggregate(
        SourceText place,

        @Option(doc = "Gives the group. Without it, the record's key.", code = true) @Nullable
        SourceText by,

        @Option(doc = "The fields of the result.", nonEmpty = true)
        List<Field> fields,

        @Option(doc = "Releases a group when it has so many records.") @Nullable
        Integer size,

        @Option(doc = "Releases the group of a record for which this holds, with that record.", code = true) @Nullable
        SourceText until,

        @Option(
                doc = "Releases a group when this holds for its result so far, such as `value.total >= 100`.",
                code = true)
        @Nullable
        SourceText untilResult,

        @Option(doc = "Releases a group that has had no record for so long, such as `30s`. With a script too.")
        @Nullable
        Duration timeout,

        @Option(
                doc =
                        "JavaScript, or `file://` and a path from the pipeline's folder. Without it and without `fields`, `file://default.js`.",
                code = true)
        @Nullable
        SourceText script,

        @Option(
                doc = "Whether the script keeps its own totals, in place of a list of messages.",
                fallback = "false",
                alias = "partialAggregation")
        boolean partialAggregation,

        @Option(
                doc = "A record for which the script gives this key is discarded. Without it, `false`.",
                alias = "ignoreGroupKey")
        @Nullable
        Constant ignoreGroupKey,

        @Option(doc = "The script gets each body as this type, which cannot be `input`.", alias = "convertInBodyToType")
        @Nullable
        BodyType convertInBodyToType,

        @Option(doc = "The body that the script returns is converted to this type.", alias = "convertOutBodyToType")
        @Nullable
        BodyType convertOutBodyToType,

        @Option(
                doc =
                        "For a changed script in global mode: the [fingerprint](state.md#changing-a-step) of the step whose open groups it takes over.")
        @Nullable
        SourceText adoptGroups,

        @Option(doc = Redeliveries.ID_DOC, code = true) @Nullable
        SourceText id,

        @Option(doc = Redeliveries.MEMORY_DOC, fallback = "24h")
        Duration idTimeToLive)
        implements StepDefinition {
    private static final byte[] NOTHING = {};

    public record Field(
            @Option(doc = "The member's name, such as `total` or `value.total`.", required = true)
            SourceText name,

            @Option(doc = "Null values are passed over.", required = true)
            Reducer function,

            @Option(doc = "Gives each record's value. Without it, `count` counts the records.", code = true) @Nullable
            SourceText expression) {}

    /** The grouping on an engine, and what its saved state depends on. */
    private record Logic(
            List<String> settings, Partitioning partitioning, Function<KeyedPlan.Engine, Grouping> opener) {}

    @Override
    public Step create(StepContext context) {
        boolean hasFieldOptions =
                !fields.isEmpty() || Stream.of(by, size, until, untilResult).anyMatch(Objects::nonNull);
        boolean hasScriptOptions = partialAggregation
                || Stream.of(script, adoptGroups, ignoreGroupKey, convertInBodyToType, convertOutBodyToType)
                        .anyMatch(Objects::nonNull);
        if (hasFieldOptions && hasScriptOptions) {
            context.fault(place.fault("bad-option", "by, fields, size and until do not go with a script or its options")
                    .withHint("a script chooses the group, and when to release it, by itself"));
        }
        Logic logic = hasFieldOptions ? withFields(context) : withScript(context);
        var compiled = Redeliveries.compile(id, idTimeToLive, context);
        return new KeyedPlan(
                KeyedPlan.fingerprint("aggregate", logic.settings), true, null, logic.partitioning, engine -> {
                    Step step = engine.aggregator(logic.opener.apply(engine), timeout);
                    Redeliveries redeliveries = compiled.apply(engine);
                    return redeliveries == null ? step : record -> once(step, record, redeliveries);
                });
    }

    private static @Nullable TransformRecord once(Step step, TransformRecord record, Redeliveries redeliveries) {
        @Nullable TransformRecord[] released = {null};
        redeliveries.once(record, () -> {
            released[0] = step.apply(record);
            return NOTHING;
        });
        return released[0];
    }

    @Override
    public boolean needsEnvelope() {
        return true;
    }

    private Logic withFields(StepContext context) {
        if (fields.isEmpty() && script == null) {
            context.fault(place.fault("missing-option", "fields is required, unless there is a script"));
        }
        SourceText group = by == null ? SourceText.of("by", "key") : context.expand(by);
        List<String> settings = new ArrayList<>(List.of(context.identify(group)));
        Map<String, FieldGrouping.Field> compiled = new LinkedHashMap<>();
        for (Field field : fields) {
            String name = field.name.text().replaceFirst("^value\\.", "");
            SourceText expression = field.expression == null ? null : context.expand(field.expression);
            if (expression == null && field.function != Reducer.COUNT) {
                context.fault(field.name.fault("missing-option", field.function + " needs an expression"));
            }
            Formula formula = expression == null
                    ? record -> true
                    : context.within("field " + name, null).formula(expression);
            if (compiled.put(name, new FieldGrouping.Field(FieldName.constant(name), field.function, formula))
                    != null) {
                context.fault(field.name.fault("repeated-field", name + " is set twice in this step"));
            }
            settings.add(field.function + " " + (expression == null ? "" : context.identify(expression)));
        }
        FieldGrouping grouping = new FieldGrouping(
                by == null ? TransformRecord::key : context.formula(group),
                List.copyOf(compiled.values()),
                size == null ? 0 : size,
                until == null ? null : context.condition(until),
                untilResult == null
                        ? null
                        : context.after(record -> emptyResult(compiled.keySet(), record))
                                .condition(untilResult));
        Partitioning.Keys keys = new Partitioning.Keys() {
            @Override
            public @Nullable String of(TransformRecord record) {
                return grouping.keyOf(record);
            }

            @Override
            public @Nullable List<?> digest(TransformRecord record) {
                return id == null ? grouping.digest(record) : null;
            }
        };
        return new Logic(settings, Partitioning.by(keys), engine -> grouping);
    }

    /** A result of which only the names are known. */
    private static TransformRecord emptyResult(Set<String> names, TransformRecord record) {
        Struct value = Struct.empty();
        for (String name : names) {
            value = value.with(new FieldName(name), null);
        }
        return new TransformRecord(RecordParts.ofValue(value, record.topicName()));
    }

    private Logic withScript(StepContext context) {
        if (convertInBodyToType == BodyType.INPUT) {
            context.fault(place.fault("bad-option", "the type input is for convertOutBodyToType only"));
        }
        if (adoptGroups != null && partialAggregation) {
            context.fault(adoptGroups.fault("bad-option", "in partial mode there are no messages to take over"));
        }
        SourceText source = script != null
                ? context.script(script)
                : context.within("which has neither fields nor a script", null)
                        .script(place.derive("file://default.js", _ -> 0));
        GroupScript.Compiled compiled = context.groupScript(source, partialAggregation);
        String ignored = GroupKeys.of(ignoreGroupKey == null ? false : ignoreGroupKey.value());
        Function<GroupScript, Grouping> grouping = started ->
                new ScriptGrouping(started, !partialAggregation, ignored, convertInBodyToType, convertOutBodyToType);
        return new Logic(
                List.of(source.text().strip(), String.valueOf(partialAggregation), String.valueOf(convertInBodyToType)),
                compiled.keepsData()
                        ? Partitioning.SINGLE
                        : new Partitioning(false, table -> grouping.apply(compiled.start(table, true))::keyOf),
                engine -> {
                    if (adoptGroups != null) {
                        engine.adopt(adoptGroups.text());
                    }
                    return grouping.apply(
                            compiled.start(engine.table("variables"), engine.isSpread() && !compiled.keepsData()));
                });
    }
}
