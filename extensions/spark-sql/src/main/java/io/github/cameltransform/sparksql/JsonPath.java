package io.github.cameltransform.sparksql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path of get_json_object, such as $.items[*].name. */
final class JsonPath {
    private static final Pattern STEP = Pattern.compile("\\.([^.\\[]+)|\\['([^']+)']|\\[(\\d{1,9})]|\\[\\*]");
    private static final Object EVERY = new Object();

    /** Names, indexes and {@link #EVERY}; null for a malformed path, which Spark lets match nothing. */
    private final @Nullable List<Object> steps;

    JsonPath(String text) {
        List<Object> read = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        int position = text.startsWith("$") ? 1 : -1;
        while (position > 0 && step.region(position, text.length()).lookingAt()) {
            position = step.end();
            String name = step.group(1) != null ? step.group(1) : step.group(2);
            read.add(name != null ? name : step.group(3) != null ? Integer.valueOf(step.group(3)) : EVERY);
        }
        steps = position == text.length() ? read : null;
    }

    @Nullable
    String find(JsonNode root) {
        if (steps == null) {
            return null;
        }
        List<JsonNode> found = new ArrayList<>();
        collect(root, steps, true, found);
        if (found.isEmpty()) {
            return null;
        }
        return found.get(0).isTextual() && !steps.contains(EVERY)
                ? found.get(0).textValue()
                : found.get(0).toString();
    }

    /** @param outermost whether no wildcard came before, in which case a single match is not wrapped in an array */
    private static void collect(JsonNode node, List<Object> steps, boolean outermost, List<JsonNode> found) {
        if (steps.isEmpty()) {
            found.add(node);
            return;
        }
        Object step = steps.get(0);
        List<Object> rest = steps.subList(1, steps.size());
        if (step != EVERY) {
            JsonNode child = step instanceof String name ? node.get(name) : node.get((Integer) step);
            if (child != null && !(child.isNull() && step instanceof String)) {
                collect(child, rest, outermost && !(step instanceof Integer && rest.indexOf(EVERY) == 0), found);
            }
        } else if (node.isArray()) {
            boolean flattens = rest.indexOf(EVERY) == 0;
            List<JsonNode> matches = new ArrayList<>();
            node.forEach(element -> collect(element, flattens ? rest.subList(1, rest.size()) : rest, false, matches));
            List<JsonNode> elements =
                    flattens ? matches.stream().flatMap(JsonPath::leaves).toList() : matches;
            if (!elements.isEmpty()) {
                found.add(
                        elements.size() == 1 && outermost && !flattens
                                ? elements.get(0)
                                : JsonNodeFactory.instance.arrayNode().addAll(elements));
            }
        }
    }

    private static Stream<JsonNode> leaves(JsonNode node) {
        return node.isArray()
                ? IntStream.range(0, node.size()).mapToObj(node::get).flatMap(JsonPath::leaves)
                : Stream.of(node);
    }
}
