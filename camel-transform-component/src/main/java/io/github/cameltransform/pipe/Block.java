package io.github.cameltransform.pipe;

import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.record.RecordSource;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.step.Enrich;
import io.github.cameltransform.step.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A block, compiled. Its records start from the one that it runs for, which its variable reads.
 *
 * @param sources each gives the stored value of one record, or {@link Struct#MISSING}
 */
record Block(List<Formula> sources, List<Step> steps) {
    /** A record inside a block has a value, and no other part. */
    private record Inner(TransformRecord outer) implements RecordSource {
        @Override
        public @Nullable Object value() {
            return null;
        }

        @Override
        public @Nullable Object key() {
            return null;
        }

        @Override
        public Struct properties() {
            return Struct.empty();
        }

        @Override
        public @Nullable String topicName() {
            return null;
        }

        @Override
        public @Nullable String destinationTopic() {
            return null;
        }

        @Override
        public @Nullable Long eventTime() {
            return null;
        }
    }

    /** The record that a block around this record runs for, so many blocks out. */
    static TransformRecord outer(TransformRecord record, int levels) {
        return levels == 0 ? record : outer(((Inner) record.source()).outer, levels - 1);
    }

    /** The stored value of the first result, or {@link Struct#MISSING}. */
    @Nullable
    Object first(TransformRecord outer) {
        for (Formula source : sources) {
            TransformRecord result = run(source, outer);
            if (result != null) {
                return result.storedValue();
            }
        }
        return Struct.MISSING;
    }

    /** Runs it for its effects, and gives the record back. */
    TransformRecord runAll(TransformRecord outer) {
        sources.forEach(source -> run(source, outer));
        return outer;
    }

    private @Nullable TransformRecord run(Formula source, TransformRecord outer) {
        TransformRecord start = new TransformRecord(new Inner(outer));
        Object stored = source.evaluate(start);
        TransformRecord current = stored == Struct.MISSING ? null : start.withValue(stored);
        for (int index = 0; index < steps.size() && current != null; index++) {
            current = Enrich.onReply(steps.get(index), current);
        }
        return current;
    }
}
