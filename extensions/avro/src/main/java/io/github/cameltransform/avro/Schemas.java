package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.util.internal.Accessor;
import org.jspecify.annotations.Nullable;

/** Makes schemas and fields, and keeps all that still holds of those they stem from. */
final class Schemas {
    static final Schema NULL = Schema.create(Schema.Type.NULL);
    static final Schema STRING = Schema.create(Schema.Type.STRING);

    /** A long that was inferred from numbers which a double holds too. Only its identity says so. */
    static final Schema SMALL_LONG = Schema.create(Schema.Type.LONG);

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Memo<Schema> MADE = new Memo<>();

    private Schemas() {}

    static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    /** The schemas that stand directly in this one. */
    static Stream<Schema> inside(Schema schema) {
        return switch (schema.getType()) {
            case ARRAY -> Stream.of(schema.getElementType());
            case MAP -> Stream.of(schema.getValueType());
            case UNION -> schema.getTypes().stream();
            case RECORD -> schema.getFields().stream().map(Schema.Field::schema);
            default -> Stream.empty();
        };
    }

    /** For a message. */
    static String describe(Schema schema) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
        }
        return switch (schema.getType()) {
            case UNION -> schema.getTypes().stream().map(Schemas::describe).collect(Collectors.joining(" or "));
            case RECORD, ENUM, FIXED -> schema.getType().getName() + " " + schema.getName();
            default -> schema.getLogicalType() == null ? schema.getName() : Datums.logicalName(schema);
        };
    }

    static Schema decimal(int before, int after) {
        return MADE.get(
                () -> LogicalTypes.decimal(before + after, after).addToSchema(Schema.create(Schema.Type.BYTES)),
                new Object[] {before + "." + after});
    }

    /** An array or a map like this one, with other content. */
    @SuppressWarnings("ReferenceEquality")
    static Schema holding(Schema container, Schema content) {
        boolean isArray = container.getType() == Schema.Type.ARRAY;
        if (content == (isArray ? container.getElementType() : container.getValueType())) {
            return container;
        }
        return MADE.get(
                () -> {
                    Schema made = isArray ? Schema.createArray(content) : Schema.createMap(content);
                    made.addAllProps(container);
                    return made;
                },
                container,
                content);
    }

    static Schema record(Schema like, List<Schema.Field> fields) {
        Schema record = named(like, like.getName());
        record.setFields(fields);
        return record;
    }

    /** An enum, a fixed, or a record that has yet to get its fields. */
    static Schema named(Schema like, String name) {
        Schema made = switch (like.getType()) {
            case ENUM ->
                Schema.createEnum(
                        name, like.getDoc(), like.getNamespace(), like.getEnumSymbols(), like.getEnumDefault());
            case FIXED -> Schema.createFixed(name, like.getDoc(), like.getNamespace(), like.getFixedSize());
            default -> Schema.createRecord(name, like.getDoc(), like.getNamespace(), like.isError());
        };
        made.addAllProps(like);
        if (like.getLogicalType() != null) {
            like.getLogicalType().addToSchema(made);
        }
        if (name.equals(like.getName())) {
            // Or an alias without a namespace would get the type's.
            like.getAliases().forEach(alias -> made.addAlias(alias, alias.contains(".") ? null : ""));
        }
        return made;
    }

    /** A field with the doc, default, order, aliases and properties of an earlier one, if there is one. */
    @SuppressWarnings("ReferenceEquality")
    static Schema.Field field(String name, Schema schema, Schema.@Nullable Field earlier) {
        return field(name, schema, earlier, earlier == null || earlier.schema() != schema);
    }

    /** Only for a field that is retyped can the default or the order of a union change. */
    static Schema.Field field(String name, Schema schema, Schema.@Nullable Field earlier, boolean retyped) {
        if (!isName(name) && (earlier == null || !name.equals(earlier.name()))) {
            throw new TransformException(
                            ErrorCode.BAD_CONVERSION,
                            "a name in Avro has only letters, digits and _, and no digit first")
                    .writing(name);
        }
        JsonNode fallback = earlier == null ? null : Accessor.defaultValue(earlier);
        List<Schema> types = new ArrayList<>(Unions.branches(schema));
        if (retyped) {
            Schema first = fallback == null
                    ? null
                    : branchFor(fallback, types, requireNonNull(earlier).schema());
            if (first == null) {
                first = Unions.branchOf(schema, Schema.Type.NULL);
                fallback = first == null ? null : NullNode.getInstance();
            }
            fallback = first == null || fallback == null ? null : pruned(fallback, first);
            // Before Avro 1.12, a default must be of a union's first type.
            if (first != null && types.remove(first)) {
                types.add(0, first);
            }
        }
        Schema ordered = types.equals(Unions.branches(schema)) ? schema : Schema.createUnion(types);
        Schema.Field field = Accessor.createField(
                name,
                ordered,
                earlier == null ? null : earlier.doc(),
                fallback,
                false,
                earlier == null ? Schema.Field.Order.ASCENDING : earlier.order());
        if (earlier != null) {
            field.addAllProps(earlier);
            // Flattening puts the same in front of an alias as in front of the name.
            String prefix = name.endsWith(earlier.name())
                    ? name.substring(0, name.length() - earlier.name().length())
                    : "";
            earlier.aliases().forEach(alias -> field.addAlias(prefix + alias));
        }
        return field;
    }

    /** The type in which a default means what it did: 5 days are not 5 milliseconds. */
    private static @Nullable Schema branchFor(JsonNode fallback, List<Schema> types, Schema before) {
        Object meaning = Unions.branches(before).stream()
                .filter(type -> type.isValidDefault(fallback))
                .findFirst()
                .map(Schema::getLogicalType)
                .orElse(null);
        return types.stream()
                .filter(type -> type.isValidDefault(fallback) && Objects.equals(type.getLogicalType(), meaning))
                .findFirst()
                .orElse(null);
    }

    /** A default without the fields that its record no longer has. */
    private static JsonNode pruned(JsonNode fallback, Schema schema) {
        Schema sole = requireNonNullElse(Unions.sole(schema), schema);
        if (fallback.isArray() && sole.getType() == Schema.Type.ARRAY) {
            ArrayNode elements = JsonNodeFactory.instance.arrayNode();
            fallback.forEach(element -> elements.add(pruned(element, sole.getElementType())));
            return elements;
        } else if (!fallback.isObject() || sole.getType() != Schema.Type.RECORD) {
            return fallback;
        }
        ObjectNode members = JsonNodeFactory.instance.objectNode();
        sole.getFields().stream()
                .filter(field -> fallback.has(field.name()))
                .forEach(field -> members.set(field.name(), pruned(fallback.get(field.name()), field.schema())));
        return members;
    }
}
