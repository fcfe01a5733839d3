package io.github.cameltransform.el;

import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators that make text, lists, sets and maps. */
final class Constructors {
    private Constructors() {}

    static final class Concatenation extends Evaluator {
        private final Evaluator left;
        private final Evaluator right;

        Concatenation(Evaluator left, Evaluator right) {
            this.left = left;
            this.right = right;
        }

        @Override
        public Object evaluate(TransformRecord record, @Nullable Object element) {
            return Values.text(left.evaluate(record, element)).concat(Values.text(right.evaluate(record, element)));
        }
    }

    static final class ListOf extends Evaluator {
        private final Evaluator[] elements;

        ListOf(Evaluator[] elements) {
            this.elements = elements;
        }

        @Override
        public Object evaluate(TransformRecord record, @Nullable Object element) {
            return CollectionFunctions.listOf(evaluateAll(elements, record, element));
        }
    }

    static final class SetOf extends Evaluator {
        private final Evaluator[] elements;

        SetOf(Evaluator[] elements) {
            this.elements = elements;
        }

        @Override
        public Object evaluate(TransformRecord record, @Nullable Object element) {
            return new Distinct(evaluateAll(elements, record, element));
        }
    }

    static final class MapOf extends Evaluator {
        private final Evaluator[] namesAndValues;

        MapOf(Evaluator[] namesAndValues) {
            this.namesAndValues = namesAndValues;
        }

        @Override
        public Object evaluate(TransformRecord record, @Nullable Object element) {
            return CollectionFunctions.mapOf(evaluateAll(namesAndValues, record, element));
        }
    }

    /** A set. JSON has none, so it is a list in all but equality, which ignores its order. */
    static final class Distinct extends AbstractList<@Nullable Object> {
        private final List<@Nullable Object> elements = new ArrayList<>();

        Distinct(@Nullable Object[] values) {
            for (Object value : values) {
                if (!holds(value)) {
                    elements.add(value);
                }
            }
        }

        boolean holds(@Nullable Object value) {
            return elements.stream().anyMatch(element -> Comparison.same(element, value));
        }

        @Override
        public @Nullable Object get(int index) {
            return elements.get(index);
        }

        @Override
        public int size() {
            return elements.size();
        }
    }
}
