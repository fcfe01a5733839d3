package io.github.cameltransform.route;

import io.github.cameltransform.column.Columns;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.step.Cast;
import io.github.cameltransform.step.Compute;
import io.github.cameltransform.step.Count;
import io.github.cameltransform.step.Deduplicate;
import io.github.cameltransform.step.Dispatch;
import io.github.cameltransform.step.Drop;
import io.github.cameltransform.step.DropFields;
import io.github.cameltransform.step.Each;
import io.github.cameltransform.step.Enrich;
import io.github.cameltransform.step.Filter;
import io.github.cameltransform.step.Flatten;
import io.github.cameltransform.step.Join;
import io.github.cameltransform.step.MergeKeyValue;
import io.github.cameltransform.step.Part;
import io.github.cameltransform.step.Select;
import io.github.cameltransform.step.UnwrapKeyValue;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The Java way to write a pipeline. Start with {@link #pipeline}, or use one step on its own. */
public final class Transform {
    private Transform() {}

    public static PipelineBuilder pipeline(String name) {
        return new PipelineBuilder(name);
    }

    /** A field for {@link #compute}. */
    public static FieldBuilder field(String name, String expression) {
        return new FieldBuilder(
                new Compute.Field(SourceText.of("field", name), expression(expression), null, true, null));
    }

    public static StepBuilder compute(FieldBuilder... fields) {
        return new StepBuilder(
                new Compute(Stream.of(fields).map(FieldBuilder::build).toList()));
    }

    public static StepBuilder filter(String condition) {
        return new StepBuilder(new Filter(expression(condition)));
    }

    public static StepBuilder drop() {
        return new StepBuilder(new Drop());
    }

    public static StepBuilder select(String... fields) {
        return new StepBuilder(new Select(paths(fields)));
    }

    public static StepBuilder dropFields(String... fields) {
        return new StepBuilder(new DropFields(paths(fields), null));
    }

    public static StepBuilder dropFields(Part part, String... fields) {
        return new StepBuilder(new DropFields(paths(fields), part));
    }

    public static StepBuilder flatten(String delimiter) {
        return new StepBuilder(new Flatten(SourceText.of("delimiter", delimiter), null));
    }

    public static StepBuilder flatten(Part part, String delimiter) {
        return new StepBuilder(new Flatten(SourceText.of("delimiter", delimiter), part));
    }

    public static StepBuilder cast(FieldType type) {
        return new StepBuilder(new Cast(type, null));
    }

    public static StepBuilder cast(Part part, FieldType type) {
        return new StepBuilder(new Cast(type, part));
    }

    public static StepBuilder mergeKeyValue() {
        return new StepBuilder(new MergeKeyValue());
    }

    /** Removes the key, and keeps the given part as the value. */
    public static StepBuilder unwrapKeyValue(Part kept) {
        return new StepBuilder(new UnwrapKeyValue(kept == Part.KEY));
    }

    public static StepBuilder dispatch(Dispatch.Route... routes) {
        return new StepBuilder(new Dispatch(List.of(routes)));
    }

    /** A route for {@link #dispatch} that sends matching records to a topic. */
    public static Dispatch.Route routeTo(String topic, String when) {
        return new Dispatch.Route(
                expression(when), expression(when), SourceText.of("destination", topic), Dispatch.Action.DISPATCH);
    }

    /** A route for {@link #dispatch} that discards matching records. */
    public static Dispatch.Route routeToNowhere(String when) {
        return new Dispatch.Route(expression(when), expression(when), null, Dispatch.Action.DROP);
    }

    public static StepBuilder aggregate(Groups groups) {
        return new StepBuilder(groups.build());
    }

    public static StepBuilder count(String by) {
        return new StepBuilder(new Count(expression(by), null, Duration.ofDays(1)));
    }

    /** Counts each id once, and remembers it for so long. */
    public static StepBuilder count(String by, String id, Duration idTimeToLive) {
        return new StepBuilder(new Count(expression(by), expression(id), positive(idTimeToLive)));
    }

    public static StepBuilder deduplicate(String... fields) {
        return new StepBuilder(new Deduplicate(paths(fields), null, true));
    }

    public static StepBuilder deduplicate(Duration timeToLive, String... fields) {
        return new StepBuilder(new Deduplicate(paths(fields), positive(timeToLive), true));
    }

    /** Joins with another topic, on pairs whose times differ by at most the window. */
    public static StepBuilder join(String topic, Duration window) {
        return join(topic, window, Join.GRACE);
    }

    /** The grace is how far out of order a record may be, and still be sure to find its partners. */
    public static StepBuilder join(String topic, Duration window, Duration grace) {
        return new StepBuilder(new Join(SourceText.of("with", topic), positive(window), positive(grace)));
    }

    /** A call for {@link #enrich} or {@link #each}. */
    public static CallBuilder http(String url) {
        return new CallBuilder(SourceText.of("url", url), null);
    }

    /** A call to a Camel endpoint, for {@link #enrich} or {@link #each}. */
    public static CallBuilder endpoint(String uri) {
        return new CallBuilder(null, new Address(SourceText.of("endpoint", uri)));
    }

    /** Merges the reply into the value: the given fields of it, or else all. */
    public static StepBuilder enrich(CallBuilder call, String... fields) {
        return new StepBuilder(new Enrich(call.build(), paths(fields), null));
    }

    /** Sets a field to the reply: to the given fields of it, or else to all. */
    public static StepBuilder enrichInto(String field, CallBuilder call, String... fields) {
        return new StepBuilder(new Enrich(call.build(), paths(fields), SourceText.of("into", field)));
    }

    public static StepBuilder each(CallBuilder call) {
        return new StepBuilder(new Each(call.build()));
    }

    /** The columns of a Hydrolix transform document: a path, or a {@code classpath:} or {@code file:} location. */
    public static StepBuilder columns(String document) {
        return new StepBuilder(Columns.of(SourceText.of("document", document)));
    }

    static Duration positive(Duration time) {
        if (time.toMillis() < 1) {
            throw new IllegalArgumentException("A time must be a millisecond or more");
        }
        return time;
    }

    static SourceText expression(String text) {
        return SourceText.of("expression", text);
    }

    private static List<SourceText> paths(String... fields) {
        return Stream.of(fields).map(field -> SourceText.of("field", field)).toList();
    }
}
