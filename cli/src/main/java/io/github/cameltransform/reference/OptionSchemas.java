package io.github.cameltransform.reference;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.BodyType;
import io.github.cameltransform.pipeline.OptionBinder;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.step.Borrowed;
import io.github.cameltransform.step.Literal;
import io.github.cameltransform.step.Option;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Describes records of options, as {@link OptionBinder} fills them. */
final class OptionSchemas {
    /** Gets the records that options hold, as one may hold itself. */
    private final ObjectNode definitions;

    OptionSchemas(ObjectNode definitions) {
        this.definitions = definitions;
    }

    /** Adds the record's options to the schema of a mapping. */
    void describe(Class<?> type, ObjectNode mapping) {
        Borrowed borrowed = type.getAnnotation(Borrowed.class);
        for (RecordComponent component : type.getRecordComponents()) {
            Option option = component.getAnnotation(Option.class);
            if (option != null) {
                describe(component, option, mapping, borrowed != null);
            } else if (component.getType().isRecord()) {
                describe(component.getType(), mapping);
            }
        }
        if (borrowed != null) {
            Schemas.ignore(mapping, borrowed.ignored());
            mapping.set("additionalProperties", Schemas.emptyOnly());
        }
    }

    private void describe(RecordComponent component, Option option, ObjectNode mapping, boolean nullIsAbsent) {
        String key = OptionBinder.key(component);
        ObjectNode schema = Schemas.key(mapping, key, value(component, option), option.doc());
        if (component.getType() == boolean.class) {
            schema.put("default", Boolean.parseBoolean(option.fallback()));
        } else if (!option.fallback().isEmpty()) {
            schema.put("default", option.fallback());
        }
        if (option.required()) {
            Schemas.require(mapping, key);
        } else if (nullIsAbsent) {
            Schemas.allowNull(schema);
        }
        if (!option.alias().isEmpty()) {
            // An editor fills in every key that has a default, and the two spellings exclude each other.

            mapping.withObjectProperty("properties")
                    .set(
                            option.alias(),
                            schema.deepCopy().put("doNotSuggest", true).without("default"));
        }
    }

    private ObjectNode value(RecordComponent component, Option option) {
        if (component.getType() == Map.class) {
            return Schemas.mappingOf(Schemas.text());
        }
        ObjectNode item = single(OptionBinder.itemType(component), option);
        return component.getType() == List.class ? Schemas.list(item, option.nonEmpty()) : item;
    }

    private ObjectNode single(Class<?> type, Option option) {
        if (type == SourceText.class || type == Address.class) {
            return Schemas.text();
        } else if (type == boolean.class) {
            return Schemas.flag();
        } else if (type == Integer.class) {
            return Schemas.number(option.least());
        } else if (type == Duration.class) {
            return Schemas.duration();
        } else if (type == Constant.class || type == Literal.class) {
            return Schemas.anything();
        } else if (type.isEnum()) {
            List<?> constants = List.of(type.getEnumConstants());
            return Schemas.choice(
                    constants, option.anyCase() ? Schemas.inAnyCase(constants) : type == BodyType.class ? "" : null);
        }
        String name =
                type.getName().substring(type.getPackageName().length() + 1).replace("$", "");
        if (!definitions.has(name)) {
            ObjectNode mapping = Schemas.mapping();
            definitions.set(name, mapping);
            describe(type, mapping);
        }
        return Schemas.reference(name);
    }
}
