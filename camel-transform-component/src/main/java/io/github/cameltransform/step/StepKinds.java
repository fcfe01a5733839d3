package io.github.cameltransform.step;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** Every kind of step. */
public final class StepKinds {
    public static final List<Class<? extends StepDefinition>> ALL = List.of(
            Compute.class,
            Filter.class,
            Drop.class,
            Select.class,
            DropFields.class,
            Flatten.class,
            Cast.class,
            MergeKeyValue.class,
            UnwrapKeyValue.class,
            Dispatch.class,
            Aggregate.class,
            Count.class,
            Deduplicate.class,
            Join.class,
            Enrich.class,
            Each.class);

    private StepKinds() {}

    public static StepKind of(Class<? extends StepDefinition> type) {
        return requireNonNull(type.getAnnotation(StepKind.class));
    }
}
