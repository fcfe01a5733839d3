package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.TransformRecord;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A lambda. Its value is a closure, which a function takes by the interface for its number of variables. */
final class Lambda extends Evaluator {
    interface One {
        @Nullable
        Object apply(@Nullable Object value);
    }

    interface Two {
        @Nullable
        Object apply(@Nullable Object first, @Nullable Object second);
    }

    /** Of an element and, if it wants it, its index. */
    interface Indexed extends Two {}

    interface Three {
        @Nullable
        Object apply(@Nullable Object first, @Nullable Object second, @Nullable Object third);
    }

    private static final Map<Class<?>, List<Integer>> VARIABLES =
            Map.of(One.class, List.of(1), Two.class, List.of(2), Indexed.class, List.of(1, 2), Three.class, List.of(3));

    private final int firstSlot;
    private final int variables;
    private final Evaluator body;

    Lambda(int firstSlot, int variables, Evaluator body) {
        this.firstSlot = firstSlot;
        this.variables = variables;
        this.body = body;
    }

    /** Whether the parameter takes a lambda. It fails if the argument is not of the same mind. */
    static boolean fits(Evaluator argument, Class<?> parameter, String description) {
        List<Integer> wanted = VARIABLES.get(parameter);
        if (wanted == null && argument instanceof Lambda) {
            throw Failures.badArgument(description + " cannot be a lambda");
        } else if (wanted != null && !(argument instanceof Lambda lambda && wanted.contains(lambda.variables))) {
            List<String> shapes = List.of("x -> ...", "(x, y) -> ...", "(k, x, y) -> ...");
            throw Failures.badArgument(description + " must be a lambda: "
                    + wanted.stream().map(count -> shapes.get(count - 1)).collect(Collectors.joining(" or ")));
        }
        return wanted != null;
    }

    @Override
    public Object evaluate(TransformRecord record, @Nullable Object frame) {
        return new Closure(record, Frame.of(frame));
    }

    private final class Closure implements One, Indexed, Three {
        private final TransformRecord record;
        private final Frame frame;

        Closure(TransformRecord record, Frame frame) {
            this.record = record;
            this.frame = frame;
        }

        @Override
        public @Nullable Object apply(@Nullable Object value) {
            frame.slots[firstSlot] = value;
            return body.evaluate(record, frame);
        }

        @Override
        public @Nullable Object apply(@Nullable Object first, @Nullable Object second) {
            if (variables > 1) {
                frame.slots[firstSlot + 1] = second;
            }
            return apply(first);
        }

        @Override
        public @Nullable Object apply(@Nullable Object first, @Nullable Object second, @Nullable Object third) {
            frame.slots[firstSlot + 2] = third;
            return apply(first, second);
        }
    }
}
