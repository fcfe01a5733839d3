package io.github.cameltransform.pipeline;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.column.Columns;
import io.github.cameltransform.step.Aggregate;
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
import io.github.cameltransform.step.Select;
import io.github.cameltransform.step.StepDefinition;
import io.github.cameltransform.step.StepKind;
import io.github.cameltransform.step.UnwrapKeyValue;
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
            Each.class,
            Columns.class);

    private StepKinds() {}

    public static StepKind of(Class<? extends StepDefinition> type) {
        return requireNonNull(type.getAnnotation(StepKind.class));
    }
}
