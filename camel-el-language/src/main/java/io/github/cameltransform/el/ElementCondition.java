package io.github.cameltransform.el;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.Functions;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The condition of fn:filter, bound to the record it may also read. */
final class ElementCondition {
    private final Logic.Test condition;
    private final TransformRecord record;

    private ElementCondition(Logic.Test condition, TransformRecord record) {
        this.condition = condition;
        this.record = record;
    }

    boolean holdsFor(Object element) {
        return Logic.holds(condition, record, element);
    }

    static Evaluator fixed(Evaluator compiled) {
        Logic.Test condition = Logic.test(compiled);
        return new Evaluator() {
            @Override
            public Object evaluate(TransformRecord record, @Nullable Object element) {
                return new ElementCondition(condition, record);
            }
        };
    }

    static Evaluator fromData(Evaluator text, Functions functions, @Nullable Names names) {
        return new FromData(text, functions, names);
    }

    private static final class FromData extends Evaluator {
        private final Evaluator text;
        private final Functions functions;
        private final @Nullable Names names;

        /** Usually every record carries the same condition. */
        private volatile Map.@Nullable Entry<String, Logic.Test> last;

        FromData(Evaluator text, Functions functions, @Nullable Names names) {
            this.text = text;
            this.functions = functions;
            this.names = names;
        }

        @Override
        public Object evaluate(TransformRecord record, @Nullable Object element) {
            String condition = Values.text(text.evaluate(record, element));
            Map.Entry<String, Logic.Test> compiled = last;
            if (compiled == null || !compiled.getKey().equals(condition)) {
                compiled = Map.entry(condition, Logic.test(compile(condition)));
                last = compiled;
            }
            return new ElementCondition(compiled.getValue(), record);
        }

        private Evaluator compile(String condition) {
            try {
                return ElCompiler.compile(
                        SourceText.of("condition", condition), functions, names, ElCompiler.Scope.ELEMENT_FROM_DATA);
            } catch (LoadException wrong) {
                // Its message would quote the data.
                Diagnostic first = wrong.diagnostics().get(0);
                String reason =
                        "the condition of fn:filter has a fault at column " + first.column() + ": " + first.code();
                throw new TransformException(ErrorCode.BAD_ARGUMENT, reason).reading(text.field());
            }
        }
    }
}
