package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.route.CamelHost;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.SecretNames;
import io.github.cameltransform.settings.Secrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the values of settings come from. */
final class SettingOptions {
    private final Secrets secrets;

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "The value of $${NAME}. May be repeated.")
    Map<String, String> given = new LinkedHashMap<>();

    @Option(
            names = "--properties",
            paramLabel = "FILE",
            description =
                    "Camel properties, which are parameters too. Put secrets here. May be repeated; the last wins.")
    List<Path> propertiesFiles = new ArrayList<>();

    @Option(
            names = "--resources",
            paramLabel = "DIR",
            description = "Where runtime:loadResource reads. Default: the pipeline's folder, or the current one.")
    @Nullable
    Path resources;

    SettingOptions(Secrets secrets) {
        this.secrets = secrets;
    }

    /** Gives Camel its properties, and starts a load. */
    Parameters load(CamelContext context, Path ownFolder) {
        return load(context, ownFolder, Map.of());
    }

    /** With more parameters, which win over those of the command line. */
    Parameters load(CamelContext context, Path ownFolder, Map<String, String> more) {
        if (resources != null && !Files.isDirectory(resources)) {
            throw new Stop(Stop.WRONG_CALL, "--resources takes a folder, and " + resources + " is none");
        }
        for (Path file : propertiesFiles) {
            PropertiesFile.read(file).forEach((name, value) -> {
                // As when Camel reads such a file itself.
                context.getPropertiesComponent().addInitialProperty(name, value.replaceFirst(" +\\z", ""));
                if (SecretNames.isSecret(name)) {
                    secrets.add(value);
                }
            });
        }
        Map<String, String> all = new LinkedHashMap<>(given);
        all.putAll(more);
        return new Parameters(Map.of(), all, new CamelHost(context, requireNonNullElse(resources, ownFolder)), secrets);
    }
}
