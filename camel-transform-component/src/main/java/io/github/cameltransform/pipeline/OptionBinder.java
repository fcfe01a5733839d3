package io.github.cameltransform.pipeline;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.BodyType;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.step.Borrowed;
import io.github.cameltransform.step.Literal;
import io.github.cameltransform.step.Option;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills a record of {@link Option}s from a mapping. A component that is no option receives the mapping's place or, if it is a record, more of its options. */
public final class OptionBinder {
    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    private OptionBinder() {}

    /** The key of an option: schemaType is written schema-type. */
    public static String key(RecordComponent component) {
        String given = requireNonNull(component.getAnnotation(Option.class)).key();
        String between = component.getDeclaringRecord().isAnnotationPresent(Borrowed.class) ? "_" : "-";
        return !given.isEmpty()
                ? given
                : CAPITAL.matcher(component.getName())
                        .replaceAll(between + "$0")
                        .toLowerCase(Locale.ROOT);
    }

    /** The type of a list option's items, or else the option's own. */
    public static Class<?> itemType(RecordComponent component) {
        return component.getGenericType() instanceof ParameterizedType list
                ? (Class<?>) list.getActualTypeArguments()[0]
                : component.getType();
    }

    static <T> T bind(Class<T> type, Options options) {
        T bound = fill(type, options);
        options.finish();
        return bound;
    }

    private static <T> T fill(Class<T> type, Options options) {
        Borrowed borrowed = type.getAnnotation(Borrowed.class);
        if (borrowed != null) {
            options.asExported(borrowed.ignored());
        }
        RecordComponent[] components = type.getRecordComponents();
        @Nullable Object[] arguments = new Object[components.length];
        Class<?>[] types = new Class<?>[components.length];
        for (int index = 0; index < components.length; index++) {
            Option option = components[index].getAnnotation(Option.class);
            types[index] = components[index].getType();
            arguments[index] = option != null
                    ? value(components[index], option, options)
                    : types[index].isRecord() ? fill(types[index], options) : options.place();
        }
        try {
            return type.getDeclaredConstructor(types).newInstance(arguments);
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException("Cannot make a " + type.getName(), impossible);
        }
    }

    private static @Nullable Object value(RecordComponent component, Option option, Options options) {
        String usual = key(component);
        boolean aliased = !options.has(usual) && !option.alias().isEmpty() && options.has(option.alias());
        String key = aliased ? option.alias() : usual;
        if (option.required()) {
            options.require(key);
        }
        Class<?> type = itemType(component);
        if (component.getType() == List.class) {
            String what = "each item of " + key;
            return options.list(key, option.nonEmpty()).stream()
                    .map(item -> type.isRecord()
                            ? bind(type, options.nested(item, what))
                            : option.code() ? options.code(item, what) : options.text(item, what))
                    .toList();
        }
        if (component.getType() == Map.class) {
            return options.mapping(key).codes();
        }
        if (type == Address.class) {
            return options.address(key);
        }
        if (type == boolean.class) {
            return options.flag(key, Boolean.parseBoolean(option.fallback()));
        }
        if (type == Integer.class) {
            return options.number(key, option.least());
        }
        if (type == Constant.class) {
            return options.constant(key);
        }
        if (type == Literal.class) {
            Constant constant = options.constant(key);
            return constant == null
                    ? null
                    : new Literal(
                            constant.value(),
                            requireNonNull(options.written(key)).place());
        }
        if (type.isRecord()) {
            return options.has(key) ? bind(type, options.mapping(key)) : null;
        }
        SourceText text = option.code() ? options.code(key) : options.text(key);
        if (text == null && !option.fallback().isEmpty()) {
            text = SourceText.of(key, option.fallback());
        } else if (text == null && option.required()) {
            text = SourceText.FAULTY;
        }
        if (type == Duration.class) {
            return options.duration(text, key);
        }
        if (text == null || !type.isEnum()) {
            return text;
        }
        if (type == BodyType.class && text.text().isEmpty()) {
            // How the Message Aggregator's own settings say that there is no conversion.
            return null;
        }
        List<?> constants = List.of(type.getEnumConstants());
        Object chosen = options.choice(
                option.anyCase() ? text.becomes(text.text().toLowerCase(Locale.ROOT)) : text, key, constants);
        return chosen != null ? chosen : constants.get(0);
    }
}
