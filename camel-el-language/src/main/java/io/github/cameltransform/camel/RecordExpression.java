package io.github.cameltransform.camel;

import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Trees;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.jspecify.annotations.Nullable;

/** A formula as a Camel expression. Its result is plain Java: maps, lists, numbers, and times as text. */
final class RecordExpression implements Expression {
    private final Formula formula;
    private final MessageRecords records;
    private final String label;

    RecordExpression(Formula formula, MessageRecords records, String label) {
        this.formula = formula;
        this.records = records;
        this.label = label;
    }

    @Override
    public <T> @Nullable T evaluate(Exchange exchange, Class<T> type) {
        Object value = formula.evaluate(records.read(exchange.getMessage()));
        if (value == null) {
            return null;
        }
        // Camel's converters would print a map in Java's form, and wrap a long into an int.
        FieldType exact = FieldType.forJavaType(type);
        Object result = exact == null ? Trees.copy(value) : exact.convert(value);
        return type.isInstance(result)
                ? type.cast(result)
                : exchange.getContext().getTypeConverter().convertTo(type, exchange, result);
    }

    @Override
    public String toString() {
        return label;
    }
}
