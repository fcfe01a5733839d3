package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.step.Choice;
import io.github.cameltransform.step.KeyedPlan;
import io.github.cameltransform.step.Step;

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
                    plan.opener().andThen(this::guard));
        }
        return record -> {
            try {
                return step.apply(record);
            } catch (TransformException failure) {
                throw censored(failure);
            }
        };
    }

    Condition guard(Condition condition) {
        return record -> {
            try {
                return condition.test(record);
            } catch (TransformException failure) {
                throw censored(failure);
            }
        };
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
