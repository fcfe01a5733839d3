package io.github.cameltransform.pipeline;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.step.Choice;
import io.github.cameltransform.step.KeyedPlan;
import io.github.cameltransform.step.Partitioning;
import io.github.cameltransform.step.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps secrets out of a step's failures, which name fields and quote exceptions.
 *
 * @param isFilledIn whether one is in the step's own expressions; otherwise an earlier step may have put it in the record
 */
record Discretion(Secrets secrets, boolean isFilledIn) {
    /** The same step, and of the same kind, as engines look into a choice and open a plan. */
    Step guard(Step step) {
        if (step instanceof Choice choice) {
            return new Choice(choice.branches().stream()
                    .map(branch -> new Choice.Branch(guard(branch.condition()), guard(branch.step())))
                    .toList());
        }
        if (step instanceof KeyedPlan plan) {
            return new KeyedPlan(
                    plan.fingerprint(),
                    plan.aggregates(),
                    plan.joined(),
                    new Partitioning(
                            plan.partitioning().single(),
                            plan.partitioning().opener().andThen(this::guardKeys)),
                    plan.opener().andThen(this::guard));
        }
        return record -> guarded(step::apply, record);
    }

    Condition guard(Condition condition) {
        return record -> requireNonNull(guarded(condition::test, record));
    }

    private Partitioning.Keys guardKeys(Partitioning.Keys keys) {
        return new Partitioning.Keys() {
            @Override
            public @Nullable String of(TransformRecord record) {
                return guarded(keys::of, record);
            }

            @Override
            public @Nullable List<?> digest(TransformRecord record) {
                return guarded(keys::digest, record);
            }
        };
    }

    private <T> @Nullable T guarded(Work<T> work, TransformRecord record) {
        try {
            return work.on(record);
        } catch (TransformException failure) {
            throw censored(failure);
        }
    }

    private interface Work<T> {
        @Nullable
        T on(TransformRecord record);
    }

    private TransformException censored(TransformException failure) {
        if (!isFilledIn && secrets.mask(failure.getMessage()).equals(failure.getMessage())) {
            return failure;
        }
        String field = failure.field();
        return new TransformException(
                        failure.code(),
                        secrets.mask(isFilledIn ? Secrets.withoutQuotations(failure) : failure.reason()))
                .reading(field == null ? null : secrets.mask(field));
    }
}
