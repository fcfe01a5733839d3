package io.github.cameltransform.route;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.BodyType;
import io.github.cameltransform.group.Reducer;
import io.github.cameltransform.record.HostValues;
import io.github.cameltransform.step.Aggregate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to aggregate, for {@link Transform#aggregate}. The options are those of the step {@code aggregate}. */
public final class Groups {
    private final List<Aggregate.Field> fields = new ArrayList<>();
    private @Nullable SourceText by;
    private @Nullable SourceText script;
    private @Nullable Integer size;
    private @Nullable SourceText until;
    private @Nullable SourceText untilResult;
    private @Nullable Duration timeout;
    private boolean partial;
    private @Nullable Constant ignoredKey;
    private @Nullable BodyType in;
    private @Nullable BodyType out;
    private @Nullable SourceText adopted;
    private @Nullable SourceText id;
    private Duration idTimeToLive = Duration.ofDays(1);

    private Groups() {}

    public static Groups by(String expression) {
        Groups groups = new Groups();
        groups.by = Transform.expression(expression);
        return groups;
    }

    /** Groups by JavaScript, or by {@code file://} and its path. */
    public static Groups script(String source) {
        Groups groups = new Groups();
        groups.script = SourceText.of("script", source);
        return groups;
    }

    /** A field that counts the records. */
    public Groups count(String name) {
        fields.add(new Aggregate.Field(SourceText.of("field", name), Reducer.COUNT, null));
        return this;
    }

    public Groups field(String name, Reducer function, String expression) {
        fields.add(new Aggregate.Field(SourceText.of("field", name), function, Transform.expression(expression)));
        return this;
    }

    public Groups size(int records) {
        if (records < 1) {
            throw new IllegalArgumentException("size must be 1 or more");
        }
        size = records;
        return this;
    }

    public Groups until(String condition) {
        until = Transform.expression(condition);
        return this;
    }

    public Groups untilResult(String condition) {
        untilResult = Transform.expression(condition);
        return this;
    }

    public Groups timeout(Duration idle) {
        timeout = Transform.positive(idle);
        return this;
    }

    public Groups partialAggregation() {
        partial = true;
        return this;
    }

    public Groups ignoreGroupKey(@Nullable Object key) {
        ignoredKey = new Constant(HostValues.STANDARD.read(key));
        return this;
    }

    public Groups convertInBodyToType(BodyType type) {
        in = type;
        return this;
    }

    public Groups convertOutBodyToType(BodyType type) {
        out = type;
        return this;
    }

    public Groups adoptGroups(String fingerprint) {
        adopted = SourceText.of("adoptGroups", fingerprint);
        return this;
    }

    public Groups id(String expression, Duration timeToLive) {
        id = Transform.expression(expression);
        idTimeToLive = Transform.positive(timeToLive);
        return this;
    }

    Aggregate build() {
        return new Aggregate(
                SourceText.of("step", "aggregate"),
                by,
                List.copyOf(fields),
                size,
                until,
                untilResult,
                timeout,
                script,
                partial,
                ignoredKey,
                in,
                out,
                adopted,
                id,
                idTimeToLive);
    }
}
