package io.github.cameltransform.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way out to Jackson's tree, for a body that came in as one. Untouched nodes stay the very same nodes. */
public final class Nodes {
    private static final JsonNodeFactory FACTORY = JsonNodeFactory.instance;

    private Nodes() {}

    public static JsonNode edited(@Nullable Object stored) {
        return toNode(stored, true);
    }

    private static JsonNode toNode(@Nullable Object stored, boolean keepUntouched) {
        if (keepUntouched
                && stored instanceof HostValues.Untouched untouched
                && untouched.original instanceof JsonNode node) {
            return node;
        }
        Object value = Deferred.resolve(stored);
        boolean keepInside = keepUntouched && !Trees.isCopyOfHostData(value);
        if (value instanceof Struct struct) {
            ObjectNode object = FACTORY.objectNode();
            for (Map.Entry<String, @Nullable Object> member :
                    struct.storedMembers().entrySet()) {
                object.set(member.getKey(), toNode(member.getValue(), keepInside));
            }
            return object;
        }
        if (value instanceof List<?> list) {
            ArrayNode array = FACTORY.arrayNode(list.size());
            for (int index = 0; index < list.size(); index++) {
                array.add(toNode(StoredList.stored(list, index), keepInside));
            }
            return array;
        }
        return scalar(Trees.copy(value));
    }

    private static JsonNode scalar(@Nullable Object value) {
        return switch (value) {
            case String text -> FACTORY.textNode(text);
            case Boolean flag -> FACTORY.booleanNode(flag);
            case Double number -> FACTORY.numberNode(number);
            case Long number -> FACTORY.numberNode(number);
            case Float number -> FACTORY.numberNode(number);
            case BigDecimal number -> FACTORY.numberNode(number);
            case BigInteger number -> FACTORY.numberNode(number);
            case Number number -> FACTORY.numberNode(number.intValue());
            case null -> FACTORY.nullNode();
            default -> FACTORY.binaryNode((byte[]) value);
        };
    }
}
