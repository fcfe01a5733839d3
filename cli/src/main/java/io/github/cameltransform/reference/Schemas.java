package io.github.cameltransform.reference;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameltransform.pipeline.Scalars;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The schemas of values, as the loader reads them. To it every scalar is text, and a placeholder may stand for anything.
 * A pattern applies to strings alone, so most need no alternatives, of which editors give poor messages.
 */
final class Schemas {
    private static final String PLACEHOLDER = "\\$\\{";

    private Schemas() {}

    static ObjectNode anything() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static ObjectNode typed(String... types) {
        ObjectNode schema = anything();
        if (types.length == 1) {
            return schema.put("type", types[0]);
        }
        Stream.of(types).forEach(schema.putArray("type")::add);
        return schema;
    }

    private static ObjectNode matching(ObjectNode schema, @Nullable String text, String expected) {
        return schema.put("pattern", text == null ? PLACEHOLDER : "^(" + text + ")$|" + PLACEHOLDER)
                .put("patternErrorMessage", "Expected " + expected + ".");
    }

    static ObjectNode reference(String name) {
        return anything().put("$ref", "#/definitions/" + name);
    }

    static ObjectNode text() {
        return reference("text");
    }

    /** Any scalar: an editor makes null of NULL. If the other types were named, it would offer true, false and null. */
    static ObjectNode textDefinition() {
        ObjectNode schema = anything();
        schema.putArray("anyOf").add(typed("string")).addObject().set("not", typed("object", "array"));
        return schema;
    }

    static ObjectNode suggesting(List<String> usual) {
        ObjectNode schema = text();
        usual.forEach(schema.putArray("examples")::add);
        return schema;
    }

    static ObjectNode flag() {
        return matching(typed("boolean", "string"), inAnyCase(List.of("true", "false")), "true or false");
    }

    static ObjectNode number(int least) {
        return matching(typed("integer", "string").put("minimum", least), "\\d{1,9}", "a whole number");
    }

    static ObjectNode duration() {
        return matching(typed("string"), Scalars.DURATION.pattern(), "a duration, such as 500ms, 30s, 5m, 12h or 7d");
    }

    static ObjectNode choice(List<?> constants) {
        return choice(constants, null);
    }

    /** @param others a pattern for spellings that are accepted, but not offered */
    static ObjectNode choice(List<?> constants, @Nullable String others) {
        List<String> names = constants.stream().map(String::valueOf).toList();
        ObjectNode schema = anything();
        ArrayNode alternatives = schema.putArray("anyOf");
        names.forEach(alternatives.addObject().putArray("enum")::add);
        alternatives.add(matching(typed("string"), others, "one of: " + String.join(", ", names)));
        return schema;
    }

    /** A schema's patterns have no flags. */
    static String inAnyCase(List<?> words) {
        return Pattern.compile("[a-z]")
                .matcher(words.stream().map(String::valueOf).collect(Collectors.joining("|")))
                .replaceAll(letter -> "[$0" + letter.group().toUpperCase(Locale.ROOT) + "]");
    }

    static ObjectNode list(ObjectNode item, boolean nonEmpty) {
        ObjectNode schema = matching(typed("array", "string"), null, "a list");
        return (nonEmpty ? schema.put("minItems", 1) : schema).set("items", item);
    }

    /** A mapping with keys of the user's choice. */
    static ObjectNode mappingOf(ObjectNode value) {
        return mapping().set("additionalProperties", value);
    }

    /** A mapping with only those keys that it is given. */
    static ObjectNode mapping() {
        return matching(typed("object", "string", "null"), null, "a mapping of keys and values")
                .put("additionalProperties", false);
    }

    /** Gives a mapping a key, and returns the schema of its value. */
    static ObjectNode key(ObjectNode mapping, String key, ObjectNode value, String doc) {
        ObjectNode described =
                mapping.withObjectProperty("properties").putObject(key).put("description", Markdown.plain(doc));
        return described.setAll(value);
    }

    static void ignore(ObjectNode mapping, String... keys) {
        for (String key : keys) {
            key(mapping, key, anything(), "Accepted, and has no effect.").put("doNotSuggest", true);
        }
    }

    static void require(ObjectNode mapping, String key) {
        mapping.withArrayProperty("required").add(key);
        without("null", mapping);
    }

    private static void without(String type, ObjectNode schema) {
        schema.withArrayProperty("type").removeIf(name -> name.asText().equals(type));
    }

    static void allowNull(ObjectNode schema) {
        if (schema.has("anyOf")) {
            allowNull((ObjectNode) schema.get("anyOf").get(1));
        } else if (schema.has("type")) {
            if (schema.get("type").isTextual()) {
                schema.setAll(typed(schema.get("type").asText(), "null"));
            } else {
                without("null", schema);
                schema.withArrayProperty("type").add("null");
            }
        } else if (schema.has("$ref") && !schema.get("$ref").equals(text().get("$ref"))) {
            schema.putArray("anyOf")
                    .add(anything().set("$ref", schema.remove("$ref")))
                    .add(typed("null"));
        }
    }

    /** Other programs export every key that they have, set or not. */
    static ObjectNode emptyOnly() {
        ObjectNode schema = anything().put("errorMessage", "Unknown key.");
        ArrayNode empty = schema.putArray("enum").addNull().add("");
        empty.addArray();
        empty.addObject();
        return schema;
    }
}
