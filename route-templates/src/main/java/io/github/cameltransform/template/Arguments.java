package io.github.cameltransform.template;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.route.Notations;
import io.github.cameltransform.settings.Setting;
import io.github.cameltransform.settings.YamlSettings;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.model.RouteTemplateDefinition;
import org.apache.camel.model.RouteTemplateParameterDefinition;
import org.jspecify.annotations.Nullable;

/** The properties of one use of a Kamelet or a route template. A wrong one is a {@link LoadException}. */
final class Arguments {
    private static final Set<String> CAMELS_OWN = Set.of(
            "templateid",
            "routeid",
            "uuid",
            "location",
            "noerrorhandler",
            "bridgeerrorhandler",
            "parentrouteid",
            "parentprocessorid");

    private static final Pattern REFERENCE = Pattern.compile("(?s)(#?bean|classpath|file|resource):.*");

    /** An expression may start with a word and a colon, so only Camel's two prefixes for one count. */
    private static final Pattern EXPRESSION_REFERENCE = Pattern.compile("(?s)(#bean|resource):.*");

    /** What stands between commas that are outside quotes. */
    private static final Pattern ITEM = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|`[^`]*`|[^,])++");

    /** Names, indexes and quoted names, but no YAML file's name. */
    private static final Pattern PLAIN_PATH = Pattern.compile(
            "(?:\\.?[\\p{L}\\p{N}_@][\\p{L}\\p{M}\\p{N}_@-]*+|\\[(?:\\d+|'[^']*'|\"[^\"]*\")]|\\.?`[^`]*`)++(?<!\\.yaml|\\.yml)");

    private final String template;
    private final CamelContext context;
    private final Map<String, SourceText> values = new LinkedHashMap<>();

    /** @param given as Camel has them, which is in both camelCase and dash-case */
    Arguments(RouteTemplateDefinition definition, Map<String, String> given, CamelContext context) {
        this.template = definition.getId();
        this.context = context;
        Map<String, String> declared = new LinkedHashMap<>();
        definition.getTemplateParameters().forEach(each -> declared.put(plain(each.getName()), each.getName()));
        Faults faults = new Faults();
        given.forEach((key, text) -> {
            String name = declared.get(plain(key));
            if (name == null && !CAMELS_OWN.contains(plain(key))) {
                faults.add(SourceText.of(template, key)
                        .fault("unknown-key", "there is no property " + key)
                        .suggesting(key, declared.values()));
            } else if (name != null && !text.isBlank()) {
                // Editors save a property that was cleared as empty text.
                values.put(name, SourceText.of(template + " " + name, text.strip()));
            }
        });
        for (RouteTemplateParameterDefinition each : definition.getTemplateParameters()) {
            if (each.isRequired() && !values.containsKey(each.getName())) {
                faults.add(whole().fault("missing-option", each.getName() + " is required"));
            }
        }
        faults.throwIfAny();
    }

    private static String plain(String name) {
        return name.replace("-", "").toLowerCase(Locale.ROOT);
    }

    /** What a message about the use as a whole points at. */
    SourceText whole() {
        return SourceText.of(template, template);
    }

    @Nullable
    SourceText text(String name) {
        return values.get(name);
    }

    SourceText required(String name) {
        return requireNonNull(values.get(name), name);
    }

    /** The expression itself, or the one in the resource or the bean that it names. */
    SourceText expression(String name) {
        SourceText text = required(name);
        return EXPRESSION_REFERENCE.matcher(text.text()).matches() ? content(name) : text;
    }

    boolean isReference(String name) {
        return REFERENCE.matcher(required(name).text()).matches();
    }

    /** A resource's location, or bean:NAME. */
    String location(String name) {
        SourceText text = required(name);
        if (!isReference(name)) {
            throw new LoadException(text.fault("bad-option", name + " must name a resource or a bean")
                    .withHint("write classpath:NAME, file:PATH or #bean:NAME"));
        }
        return text.text().replaceFirst("^(#|resource:)", "");
    }

    /** The text in the resource or the bean that a property names. */
    SourceText content(String name) {
        SourceFile file = Notations.read(name, location(name), context);
        return new SourceText(file.content(), file, IntUnaryOperator.identity());
    }

    /** The YAML in the resource or the bean that a property names. */
    Setting yaml(String name) {
        return parse(Notations.read(name, location(name), context));
    }

    private static Setting parse(SourceFile file) {
        Faults faults = new Faults();
        Setting setting = YamlSettings.parse(file, faults);
        faults.throwIfAny();
        return setting;
    }

    /** The parts of a property between its commas. */
    List<SourceText> items(String name) {
        SourceText text = required(name);
        List<SourceText> items = ITEM.matcher(text.text())
                .results()
                .map(item -> text.part(item.start(), item.end()))
                .map(item -> item.becomes(item.text().strip()))
                .toList();
        // Any text is a field's name to a step, so a slip would drop nothing and go unnoticed.
        if (items.isEmpty()
                || !items.stream()
                        .allMatch(item -> PLAIN_PATH.matcher(item.text()).matches())) {
            throw new LoadException(
                    text.fault("bad-option", name + " is neither names with commas between them, nor a reference")
                            .withHint(
                                    "write a, b.c, ['odd name'] without brackets around them; or classpath:NAME, file:PATH or #bean:NAME"));
        }
        return items;
    }

    /** The values of a YAML mapping, which is in the property itself or named by it. */
    Map<String, String> mapping(String name) {
        SourceText text = values.get(name);
        if (text == null) {
            return Map.of();
        }
        Setting setting = isReference(name) ? yaml(name) : parse(new SourceFile(template + " " + name, text.text()));
        if (!(setting instanceof Setting.Mapping mapping)
                || !mapping.entries().values().stream().allMatch(entry -> entry.value() instanceof Setting.Scalar)) {
            throw new LoadException(SourceText.of(template, name)
                    .fault("bad-option", name + " must be names and values, as in {limit: 100, region: north}")
                    .withHint("put a value that is a list in quotes"));
        }
        Map<String, String> texts = new LinkedHashMap<>();
        mapping.entries()
                .forEach((key, entry) -> texts.put(key, entry.value().place().text()));
        return Collections.unmodifiableMap(texts);
    }
}
