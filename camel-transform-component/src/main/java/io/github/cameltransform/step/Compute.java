package io.github.cameltransform.step;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Declared;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.TypedValue;
import io.github.cameltransform.record.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@StepKind(
        name = "compute",
        doc = "Sets fields from expressions, in the listed order. Each field sees the ones before it.")
public record Compute(
        @Option(doc = "The fields to set.", required = true) List<Field> fields) implements StepDefinition {
    private static final Pattern BARE_TIME = Pattern.compile(
            "(?i)(\\d{4}-\\d\\d-\\d\\d)|(\\d{4}-\\d\\d-\\d\\dT)?\\d\\d:\\d\\d[\\d:.]*(Z|[-+]\\d\\d:\\d\\d)?");

    public record Field(
            @Option(doc = "The target, such as `value.total`.", required = true)
            SourceText name,

            @Option(doc = "Gives the content.", required = true, code = true)
            SourceText expression,

            @Option(doc = "The result is converted to this type. Without one it stays as it is.") @Nullable
            FieldType type,

            @Option(doc = "If false, a null result fails the record.", fallback = "true")
            boolean optional,

            @Option(doc = "The language of this expression, if it is not the step's.") @Nullable
            SourceText language) {}

    @Override
    public Step create(StepContext context) {
        List<Assignment> assignments = new ArrayList<>();
        Set<ComputeTarget> targets = new HashSet<>();
        for (Field field : fields) {
            String label = field.name.isFaulty() ? "a field" : "field " + field.name;
            int earlier = assignments.size();
            StepContext inField = context.within(label, field.language)
                    .after(record -> asFarAsKnown(assignments.subList(0, earlier), record));
            Formula formula = formula(field, inField);
            ComputeTarget target = ComputeTarget.parse(field.name, context);
            if (target != null) {
                if (!targets.add(target)) {
                    context.fault(field.name.fault("repeated-field", field.name + " is set twice in this step"));
                }
                assignments.add(new Assignment(field, target, formula));
            }
        }
        Assignment[] inOrder = assignments.toArray(Assignment[]::new);
        return record -> apply(inOrder, record);
    }

    private static TransformRecord apply(Assignment[] inOrder, TransformRecord record) {
        TransformRecord current = record;
        for (Assignment assignment : inOrder) {
            current = assignment.apply(current);
        }
        return current;
    }

    /** The record that the next field would read. A field that fails is null, so that it hides no slip in a later one. */
    private static TransformRecord asFarAsKnown(List<Assignment> earlier, TransformRecord record) {
        TransformRecord current = record;
        for (Assignment assignment : earlier) {
            try {
                current = assignment.apply(current);
            } catch (TransformException failure) {
                current = assignment.target.write(current, null);
            }
        }
        return current;
    }

    @Override
    public @Nullable List<String> addedNames() {
        return ComputeTarget.addedNames(fields.stream().map(Field::name).toList());
    }

    @Override
    public boolean needsEnvelope() {
        return fields.stream().anyMatch(field -> !field.name.text().startsWith("value"));
    }

    private static Formula formula(Field field, StepContext context) {
        SourceText expression = context.expand(field.expression);
        String text = expression.text().strip();
        if (field.type == null
                || !field.type.isTime()
                || !BARE_TIME.matcher(text).matches()) {
            Formula formula = context.formula(expression);
            return field.type == FieldType.DECIMAL && formula instanceof Evaluator node ? node.forDecimal() : formula;
        }
        // As an expression, 2021-12-03 would be the number 2006.
        try {
            return new Constant(field.type.convert(text));
        } catch (TransformException wrong) {
            context.fault(expression.fault("bad-literal", "this is not a " + field.type));
            return new Constant(null);
        }
    }

    private record Assignment(Field field, ComputeTarget target, Formula formula) {
        TransformRecord apply(TransformRecord record) {
            try {
                return target.isAbsentFrom(record) ? record : target.write(record, declared(record));
            } catch (TransformException failure) {
                throw failure.writing(field.name.text());
            }
        }

        private @Nullable Object declared(TransformRecord record) {
            if (!target.isInSchema(record)) {
                return content(record);
            }
            TypedValue copied = field.type == null ? formula.typed(record) : null;
            boolean asItIs = copied != null && (field.optional || Deferred.resolve(copied) != null);
            return new Declared(asItIs ? copied : content(record), field.type, field.optional);
        }

        private @Nullable Object content(TransformRecord record) {
            Object result = formula.evaluate(record);
            if (result == null) {
                if (!field.optional) {
                    throw new TransformException(
                            ErrorCode.NULL_REQUIRED, "the result is null, and the field is not optional");
                }
                return null;
            }
            try {
                Object content = field.type == null ? result : field.type.convert(result);
                Values.requireFinite(content);
                return content;
            } catch (TransformException failure) {
                throw failure.reading(formula instanceof Evaluator evaluator ? evaluator.field() : null);
            }
        }
    }
}
