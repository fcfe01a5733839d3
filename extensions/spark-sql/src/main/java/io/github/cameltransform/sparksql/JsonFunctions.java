package io.github.cameltransform.sparksql;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class JsonFunctions {
    private JsonFunctions() {}

    /** A class of its own, so that Jackson's mapper is loaded only when one of these functions runs. */
    private static final class Readers {
        static final ObjectReader LENIENT = JsonMapper.builder()
                .enable(
                        JsonReadFeature.ALLOW_SINGLE_QUOTES,
                        JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                        JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .build()
                .reader();
        static final ObjectReader EXACT = LENIENT.with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);
    }

    static JsonGenerator generator(StringWriter text) throws IOException {
        return Readers.LENIENT.getFactory().createGenerator(text);
    }

    /** The first value of the text, read as leniently as Spark does; null if there is none. */
    static @Nullable JsonNode parse(String text, boolean exact) {
        try {
            JsonNode root = (exact ? Readers.EXACT : Readers.LENIENT).readTree(text);
            return root.isMissingNode() ? null : root;
        } catch (IOException broken) {
            return null;
        }
    }

    @Fn(
            doc =
                    "A part of JSON text, as text; NULL if it is absent or the JSON is broken. A path has .name, ['name'], [0] and [*].",
            examples = @Example(expression = "get_json_object('{\"a\":[5,6]}', '$.a[1]')", result = "\"6\""))
    public static @Nullable String getJsonObject(String json, JsonPath path) {
        JsonNode root = parse(json, false);
        return root == null ? null : path.find(root);
    }

    @Fn(
            doc = "The length of a JSON array; NULL for other text.",
            examples = @Example(expression = "json_array_length('[1,[2,3]]')", result = "2"))
    public static @Nullable Integer jsonArrayLength(String json) {
        return parse(json, false) instanceof ArrayNode array ? array.size() : null;
    }

    @Fn(
            doc = "The names in a JSON object; NULL for other text.",
            examples = @Example(expression = "json_object_keys('{\"a\":1}')", result = "[\"a\"]"))
    public static @Nullable List<String> jsonObjectKeys(String json) {
        return parse(json, false) instanceof ObjectNode object
                ? object.propertyStream().map(Map.Entry::getKey).toList()
                : null;
    }

    @Fn(
            doc =
                    "JSON text as a struct, array or map of a schema. What does not fit is NULL, unless the option mode is FAILFAST. The other options are dateFormat and timestampFormat.",
            examples =
                    @Example(expression = "from_json('{\"a\":1}', 'a INT, b STRING')", result = "{\"a\":1,\"b\":null}"))
    public static Term fromJson(Term json, Term schema, @Omitted @Nullable Term options) {
        SqlType type = schema.value() instanceof String text ? TypeReader.schema(text) : null;
        if (type == null || !type.kind().isContainer()) {
            throw Failures.badArgument("the schema must be constant text that names a struct, an array or a map");
        }
        JsonConversion conversion = new JsonConversion(options);
        return json.map(type, text -> text == null ? null : conversion.read(CallConventions.text(text), type));
    }

    @Fn(
            doc =
                    "A struct, array or map as JSON text. The options are dateFormat, timestampFormat and ignoreNullFields, which is true.",
            examples = @Example(expression = "to_json(named_struct('a', 1, 'b', NULL))", result = "\"{\\\"a\\\":1}\""))
    public static Term toJson(Term value, @Omitted @Nullable Term options) {
        JsonConversion conversion = new JsonConversion(options);
        return value.map(SqlType.plain(Kind.STRING), given -> {
            if (given != null && !Kind.of(given).isContainer()) {
                throw Failures.isNot(given, "a struct, an array or a map");
            }
            return given == null ? null : conversion.write(given);
        });
    }
}
