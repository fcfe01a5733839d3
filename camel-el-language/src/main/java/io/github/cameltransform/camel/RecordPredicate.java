package io.github.cameltransform.camel;

import io.github.cameltransform.expression.Condition;
import org.apache.camel.Exchange;
import org.apache.camel.Predicate;

/** A condition as a Camel predicate on the message's record. */
public final class RecordPredicate implements Predicate {
    private final Condition condition;
    private final MessageRecords records;
    private final String label;

    public RecordPredicate(Condition condition, MessageRecords records, String label) {
        this.condition = condition;
        this.records = records;
        this.label = label;
    }

    @Override
    public boolean matches(Exchange exchange) {
        return condition.test(records.read(exchange.getMessage()));
    }

    @Override
    public String toString() {
        return label;
    }
}
