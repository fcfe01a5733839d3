package io.github.cameltransform.step;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.record.TransformRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the step of the first branch whose condition holds. With none, the record passes unchanged. */
public final class Choice implements Step {
    public record Branch(Condition condition, Step step) {}

    private final Branch[] branches;

    public Choice(List<Branch> branches) {
        this.branches = branches.toArray(Branch[]::new);
    }

    public static Choice when(Condition condition, Step step) {
        return new Choice(List.of(new Branch(condition, step)));
    }

    public List<Branch> branches() {
        return List.of(branches);
    }

    @Override
    public @Nullable TransformRecord apply(TransformRecord record) {
        for (Branch branch : branches) {
            if (branch.condition.test(record)) {
                return branch.step.apply(record);
            }
        }
        return record;
    }
}
