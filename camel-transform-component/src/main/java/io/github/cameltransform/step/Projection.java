package io.github.cameltransform.step;

import io.github.cameltransform.expression.ColumnLanguage;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Declared;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.TypedValue;
import io.github.cameltransform.record.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Select with a list as SQL has it: fields and named expressions, in the listed order. All read the incoming record. */
final class Projection implements Step {
    /** A field of the result: what the formula gives or, without one, the selected part of the field of that name. */
    private record Output(FieldName name, @Nullable Formula formula, Selection selection) {}

    private final List<Output> outputs = new ArrayList<>();
    private boolean keepsAll;

    Projection(List<SourceText> entries, StepContext context) {
        for (SourceText entry : entries) {
            ColumnLanguage.Column column = context.column(entry);
            if (column != null && column.path().segments().isEmpty()) {
                keepsAll = true;
            } else if (column != null && !add(column)) {
                context.fault(entry.fault("repeated-field", "the list has two fields of this name"));
            }
        }
    }

    private boolean add(ColumnLanguage.Column column) {
        FieldName name = (FieldName) column.path().segments().get(0);
        Output output = outputs.stream()
                .filter(earlier -> name.matches(earlier.name.text()))
                .findAny()
                .orElse(null);
        if (output == null) {
            output = new Output(name, column.formula(), new Selection());
            outputs.add(output);
        } else if (output.formula != null || column.formula() != null) {
            return false;
        }
        output.selection.add(column.path().rest());
        return true;
    }

    @Override
    public TransformRecord apply(TransformRecord record) {
        return Part.VALUE.edit(record, value -> {
            if (!(value instanceof Struct struct)) {
                throw Values.hasNoFields(value);
            }
            Struct result = keepsAll ? struct : struct.emptied();
            for (Output output : outputs) {
                try {
                    result = write(output, record, struct, result);
                } catch (TransformException failure) {
                    throw failure.writing(output.name.text());
                }
            }
            return result;
        });
    }

    private Struct write(Output output, TransformRecord record, Struct value, Struct result) {
        if (output.formula != null) {
            TypedValue copied = output.formula.typed(record);
            return result.with(
                    keepsAll ? value.spelling(output.name) : output.name,
                    copied != null ? new Declared(copied, null, true) : output.formula.evaluate(record));
        }
        FieldName name = value.spelling(output.name);
        Object kept = output.selection.keepOf(value, name);
        return keepsAll || kept == Struct.MISSING ? result : result.with(name, kept);
    }
}
