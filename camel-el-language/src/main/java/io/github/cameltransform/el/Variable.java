package io.github.cameltransform.el;

import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.TransformRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of the record, or the element that fn:filter is testing. */
final class Variable extends Evaluator {
    static final String ELEMENT = "record";

    private static final List<String> NAMES =
            List.of("value", "key", "messageKey", "properties", "topicName", "destinationTopic", "eventTime", ELEMENT);

    private final int index;

    Variable(String name) {
        index = NAMES.indexOf(name);
    }

    static List<String> names(boolean withElement) {
        return withElement ? NAMES : NAMES.subList(0, NAMES.size() - 1);
    }

    boolean isValue() {
        return index == 0;
    }

    @Override
    public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
        return switch (NAMES.get(index)) {
            case "value" -> record.value();
            case "key" -> record.key();
            case "messageKey" -> record.messageKey();
            case "properties" -> record.properties();
            case "topicName" -> record.topicName();
            case "destinationTopic" -> record.destinationTopic();
            case "eventTime" -> record.eventTime();
            default -> element;
        };
    }

    @Override
    public String field() {
        return NAMES.get(index);
    }
}
