package io.github.cameltransform.el;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The fields that the nodes of one expression stand for, gathered while it is compiled. */
final class Paths {
    /** A path gives way to the one that goes on from it. */
    private final Map<Evaluator, FieldRead> reads = new LinkedHashMap<>();

    private final Consumer<FieldRead> listener;
    private final @Nullable FieldRead element;

    Paths(Consumer<FieldRead> listener) {
        this(listener, null);
    }

    private Paths(Consumer<FieldRead> listener, @Nullable FieldRead element) {
        this.listener = listener;
        this.element = element;
    }

    /** For a condition on the elements of this list. */
    Paths within(Evaluator list, SourceText place) {
        FieldRead read = reads.get(list);
        return new Paths(listener, read == null ? null : read.plus(null, place));
    }

    Evaluator start(Variable variable) {
        FieldRead read = switch (variable.field()) {
            case "value" -> FieldRead.of(FieldRead.Root.VALUE);
            case "key", "messageKey" -> FieldRead.of(FieldRead.Root.KEY);
            case "properties" -> FieldRead.of(FieldRead.Root.PROPERTIES);
            case Variable.ELEMENT -> element;
            default -> null;
        };
        if (read != null) {
            reads.put(variable, read);
        }
        return variable;
    }

    void extend(Evaluator target, Evaluator member, SourceText place, Evaluator whole) {
        FieldRead before = reads.remove(target);
        if (before != null) {
            boolean named = member instanceof Constant constant && constant.value() instanceof String;
            reads.put(
                    whole, before.plus(named ? new FieldName(Values.text(((Constant) member).value())) : null, place));
        }
    }

    void report() {
        reads.values().forEach(listener);
    }
}
