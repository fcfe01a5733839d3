package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.WallClock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** What one evaluation keeps: its lambdas' variables, the fields that they read, and its time. */
final class Frame {
    final @Nullable Object[] slots;
    private @Nullable Instant now;

    Frame(int size) {
        slots = new Object[size];
    }

    static Frame of(@Nullable Object element) {
        return (Frame) requireNonNull(element);
    }

    /** The same throughout an expression, so that now() = now(). */
    Instant now() {
        if (now == null) {
            now = WallClock.now().truncatedTo(ChronoUnit.MICROS);
        }
        return now;
    }

    /** The node that reads a variable, which may hold a field. */
    static Evaluator variable(int slot, @Nullable String field) {
        return new Evaluator() {
            @Override
            public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                return of(frame).slots[slot];
            }

            @Override
            public @Nullable String field() {
                return field;
            }
        };
    }

    /** The node that reads a field once, however often a lambda asks for it. */
    static Evaluator remembered(Evaluator path, int slot) {
        return new Evaluator() {
            @Override
            public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                @Nullable Object[] slots = of(frame).slots;
                if (slots[slot] == null) {
                    slots[slot] = path.evaluate(record, frame);
                }
                return slots[slot];
            }

            @Override
            public @Nullable String field() {
                return path.field();
            }
        };
    }
}
