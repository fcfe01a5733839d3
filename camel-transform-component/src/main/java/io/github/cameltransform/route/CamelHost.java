package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.el.El;
import io.github.cameltransform.expression.Functions;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.settings.Host;
import io.github.cameltransform.settings.SecretNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.PropertiesComponent;
import org.apache.camel.spi.PropertiesFunction;
import org.apache.camel.util.IOHelper;
import org.jspecify.annotations.Nullable;

/** A CamelContext's properties and vaults, for settings. */
public final class CamelHost implements Host {
    private static final String PROPERTIES = "properties";
    private static final String PARAMETERS = "camel.component.transform.parameters";

    /** Nothing that Camel would read as a function, a default, a negation or another placeholder. */
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_./\\[\\]-]*");

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{[?!]?([^{}:]+)(:[^{}]*)?}}");
    private static final Pattern JVM_PROPERTY =
            Pattern.compile("(java|jdk|sun|os|user|file|path|line|native|stdin|stdout|stderr)\\..*");

    /** Every shell has these, and Camel would take USER for user. */
    private static final Set<String> SHELL_VARIABLES = Set.of(
            "HOME",
            "HOST",
            "HOSTNAME",
            "LANG",
            "LANGUAGE",
            "LOGNAME",
            "MAIL",
            "NAME",
            "OS",
            "PATH",
            "PWD",
            "SHELL",
            "TEMP",
            "TERM",
            "TMP",
            "USER",
            "USERNAME");

    private static final Set<String> OPEN_FUNCTIONS = Set.of("env", "sys", "service", "service.host", "service.port");

    private final CamelContext context;
    private final PropertiesComponent properties;
    private final @Nullable Path resourcesFolder;

    public CamelHost(CamelContext context, @Nullable Path resourcesFolder) {
        this.context = context;
        this.properties = context.getPropertiesComponent();
        this.resourcesFolder = resourcesFolder;
    }

    @Override
    public @Nullable Property property(String name) {
        // Spring Boot hands camel.component.* only to components that have a starter.
        return Stream.of(PARAMETERS + "[" + name + "]", PARAMETERS + "." + name, name)
                .map(this::exactly)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private @Nullable Property exactly(String name) {
        String found = NAME.matcher(name).matches() ? resolve(name + "?nested=false") : null;
        if (found == null) {
            return null;
        }
        if (found.equals(IOHelper.lookupEnvironmentVariable(name))) {
            return besideEnvironment(name, found);
        }
        boolean ambient = JVM_PROPERTY.matcher(name).matches() && System.getProperty(name) != null;
        String written = ambient ? properties.loadProperties().getProperty(name) : found;
        return written == null ? new Property(found, true, false) : configured(name, written);
    }

    /** Camel lets any variable win. Here one wins only by a name that it cannot have by chance. */
    private @Nullable Property besideEnvironment(String name, String variable) {
        String written = System.getProperty(name, properties.loadProperties().getProperty(name));
        if (name.matches("(secrets|globals)\\..*") || (written != null && name.contains("."))) {
            return new Property(variable, false, false);
        }
        if (written != null) {
            return configured(name, written);
        }
        boolean byChance = !SHELL_VARIABLES.contains(name) && SHELL_VARIABLES.contains(name.toUpperCase(Locale.ROOT));
        return byChance ? null : new Property(variable, true, false);
    }

    /** A property may refer to others, or to a vault, as it may anywhere in Camel. */
    private Property configured(String name, String written) {
        List<MatchResult> references = PLACEHOLDER.matcher(written).results().toList();
        if (references.isEmpty()) {
            return new Property(written, false, false);
        }
        String resolved = resolve(name);
        if (resolved == null) {
            throw refusal("Camel cannot resolve the {{ }} in the property " + name);
        }
        return new Property(resolved, false, references.stream().anyMatch(this::isSecret));
    }

    private boolean isSecret(MatchResult reference) {
        String first = reference.group(1);
        if (reference.group(2) != null && properties.hasPropertiesFunction(first)) {
            return !OPEN_FUNCTIONS.contains(first) || SecretNames.isSecret(reference.group(2));
        }
        Property other = exactly(first);
        return SecretNames.isSecret(first) || (other != null && other.secret());
    }

    private @Nullable String resolve(String key) {
        // Camel drops a backslash among the last two characters of what it has resolved.
        String padding = "..";
        return properties
                .resolveProperty("{{" + key + "}}" + padding)
                .map(text -> text.substring(0, text.length() - padding.length()))
                // What an application that ignores missing properties gets for one.
                .filter(text -> !text.equals("{{" + key.replace("?nested=false", "") + "}}"))
                .orElse(null);
    }

    @Override
    public @Nullable String credential(String store, String name) {
        if (store.equals(PROPERTIES)) {
            Property property = exactly(name);
            return property == null ? null : property.text();
        }
        try {
            PropertiesFunction vault = store.matches("[\\w-]+") && !store.equals(SettingFunction.NAME)
                    ? properties.getPropertiesFunction(store)
                    : null;
            if (vault != null) {
                // Not through {{ }}, so that neither the name nor the answer is resolved again.
                return vault.apply(name);
            }
        } catch (RuntimeException failure) {
            // Its message may quote what it has fetched.
            throw refusal(
                    "the store " + store + " failed with " + failure.getClass().getName());
        }
        throw refusal("there is no such credential store; there are " + String.join(", ", stores())
                + ", and Camel's vaults such as aws, azure, gcp, hashicorp and secret once they are on the class path");
    }

    private Set<String> stores() {
        Set<String> stores = new TreeSet<>(Set.of(PROPERTIES));
        if (properties instanceof org.apache.camel.component.properties.PropertiesComponent component) {
            stores.addAll(
                    component.getPropertiesFunctionResolver().getFunctions().keySet());
        }
        stores.removeIf(
                store -> store.equals(SettingFunction.NAME) || store.equals("boolean") || store.startsWith("service"));
        return stores;
    }

    private static TransformException refusal(String reason) {
        return new TransformException(ErrorCode.BAD_ARGUMENT, reason);
    }

    @Override
    public @Nullable Path resourcesFolder() {
        return resourcesFolder;
    }

    @Override
    public String name() {
        return context.getName();
    }

    @Override
    public Functions functions() {
        return ((El) requireNonNull(new CamelFacilities(context, "").find(El.NAME))).functions();
    }
}
