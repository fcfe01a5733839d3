package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Between JSON text and typed values, by the options of from_json or to_json. */
final class JsonConversion {
    private static final List<String> OPTIONS = List.of("mode", "dateFormat", "timestampFormat", "ignoreNullFields");
    private static final DatePattern TIMESTAMP = new DatePattern("yyyy-MM-dd'T'HH:mm:ss.SSSXXX");
    private static final DatePattern LOCAL_TIMESTAMP = new DatePattern("yyyy-MM-dd'T'HH:mm:ss.SSS");

    private final boolean failsFast;
    private final boolean writesNulls;
    private final @Nullable DatePattern dates;
    private final @Nullable DatePattern timestamps;

    JsonConversion(@Nullable Term given) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (given != null) {
            if (!(given.value() instanceof Mapping map)) {
                throw Failures.badArgument("the options must be a constant, such as map('mode', 'FAILFAST')");
            }
            for (int index = 0; index < map.keys().size(); index++) {
                options.put(
                        Casts.text(map.keys().get(index)),
                        Casts.text(map.values().get(index)));
            }
        }
        if (OPTIONS.stream().filter(options::containsKey).count() < options.size()) {
            throw Failures.badArgument("the only options are " + String.join(", ", OPTIONS));
        }
        String mode = options.getOrDefault("mode", "PERMISSIVE");
        if (!mode.matches("(?i)PERMISSIVE|FAILFAST")) {
            throw Failures.badArgument("the mode is PERMISSIVE or FAILFAST");
        }
        failsFast = mode.equalsIgnoreCase("FAILFAST");
        writesNulls = !Casts.toBoolean(options.getOrDefault("ignoreNullFields", "true"));
        dates = pattern(options.get("dateFormat"));
        timestamps = pattern(options.get("timestampFormat"));
    }

    private static @Nullable DatePattern pattern(@Nullable String text) {
        return text == null ? null : new DatePattern(text);
    }

    /** Unless it fails fast, a struct's field that does not fit is null, and so is any other such value. */
    @Nullable
    Object read(String text, SqlType type) {
        if (text.isBlank()) {
            return null;
        }
        JsonNode root = JsonFunctions.parse(text, holdsDecimal(type));
        Supplier<@Nullable Object> read = () -> {
            if (root == null) {
                throw Failures.isNot(text, "JSON");
            }
            boolean oneOfList =
                    type.kind() == Kind.ARRAY && type.parts().get(0).kind() == Kind.STRUCT && root.isObject();
            return value(oneOfList ? JsonNodeFactory.instance.arrayNode().add(root) : root, type);
        };
        Object value = failsFast ? read.get() : Failures.orNull(read);
        return value == null && type.kind() == Kind.STRUCT ? value(JsonNodeFactory.instance.objectNode(), type) : value;
    }

    private static boolean holdsDecimal(SqlType type) {
        return type.kind() == Kind.DECIMAL || type.parts().stream().anyMatch(JsonConversion::holdsDecimal);
    }

    private @Nullable Object value(@Nullable JsonNode node, SqlType type) {
        if (node == null || node.isNull()) {
            return null;
        }
        Kind kind = type.kind();
        if (kind == Kind.STRING) {
            return node.isTextual() ? node.textValue() : node.toString();
        } else if (kind == Kind.ARRAY && node.isArray()) {
            return Elements.build(
                    node.size(), index -> value(node.get(index), type.parts().get(0)));
        } else if (kind == Kind.MAP && node.isObject()) {
            List<String> keys = node.propertyStream().map(Map.Entry::getKey).toList();
            return new Mapping(
                    keys,
                    Elements.build(
                            keys.size(),
                            index -> value(
                                    node.get(keys.get(index)), type.parts().get(1))));
        } else if (kind == Kind.STRUCT && node.isObject()) {
            return new Row(type.names(), Elements.build(type.names().size(), index -> {
                Supplier<@Nullable Object> field = () ->
                        value(node.get(type.names().get(index)), type.parts().get(index));
                return failsFast ? field.get() : Failures.orNull(field);
            }));
        }
        Object scalar = scalar(node, kind);
        if (scalar == null) {
            throw Failures.wrongType("the JSON has something else where the schema has " + type);
        }
        return Casts.STRICT.cast(scalar, type);
    }

    /** What a cast to the kind can finish; null if Spark's reader does not take this node for it. */
    private @Nullable Object scalar(JsonNode node, Kind kind) {
        if (node.isTextual()) {
            String text = node.textValue();
            DatePattern pattern = kind == Kind.DATE ? dates : kind == Kind.TIMESTAMP ? timestamps : null;
            boolean isSpecial = kind == Kind.DECIMAL
                    || ((kind == Kind.FLOAT || kind == Kind.DOUBLE) && text.matches("NaN|[-+]?(INF|Infinity)"));
            if (kind == Kind.BINARY) {
                return EncodingFunctions.toBinary(text, "base64");
            }
            boolean isText = kind.isTime() || kind.isInterval() || isSpecial;
            return pattern != null ? pattern.parse(text) : isText ? text : null;
        } else if (node.isNumber() && takes(kind, node.isIntegralNumber())) {
            return node.isDouble() ? Double.valueOf(node.doubleValue()) : Decimal.exactly(node.decimalValue());
        }
        return (node.isBoolean() && kind == Kind.BOOLEAN) ? node.booleanValue() : null;
    }

    private static boolean takes(Kind kind, boolean whole) {
        return kind.isWhole() ? whole : (kind.isNumber() || (whole && kind == Kind.TIMESTAMP));
    }

    String write(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonFunctions.generator(text)) {
            write(value, json);
        } catch (IOException tooDeep) {
            throw new TransformException(ErrorCode.OVER_LIMIT, "the value is nested too deeply for JSON");
        }
        return text.toString();
    }

    private void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value == null) {
            json.writeNull();
            return;
        }
        switch (Kind.of(value)) {
            case BOOLEAN -> json.writeBoolean((Boolean) value);
            case TINYINT, SMALLINT, INT, BIGINT, DECIMAL -> json.writeNumber(Decimal.digits((Number) value));
            case FLOAT -> json.writeNumber((Float) value);
            case DOUBLE -> json.writeNumber(Casts.toDouble(value));
            case BINARY -> json.writeBinary((byte[]) value);
            case DATE -> json.writeString(dates == null ? value.toString() : dates.format(Timestamps.instant(value)));
            case TIMESTAMP ->
                json.writeString(requireNonNullElse(timestamps, TIMESTAMP).format((Instant) value));
            case TIMESTAMP_NTZ -> json.writeString(LOCAL_TIMESTAMP.format(Timestamps.instant(value)));
            case ARRAY -> {
                json.writeStartArray();
                for (Object element : (List<?>) value) {
                    write(element, json);
                }
                json.writeEndArray();
            }
            case MAP -> write(((Mapping) value).keys(), ((Mapping) value).values(), true, json);
            case STRUCT -> {
                Row row = Row.of(value);
                write(row.names(), row.values(), writesNulls, json);
            }
            default -> json.writeString(value.toString());
        }
    }

    private void write(List<?> names, List<?> values, boolean withNulls, JsonGenerator json) throws IOException {
        json.writeStartObject();
        for (int index = 0; index < names.size(); index++) {
            if (withNulls || values.get(index) != null) {
                json.writeFieldName(Casts.text(names.get(index)));
                write(values.get(index), json);
            }
        }
        json.writeEndObject();
    }
}
