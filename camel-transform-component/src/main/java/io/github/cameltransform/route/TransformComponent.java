package io.github.cameltransform.route;

import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipe.PipePipeline;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.PipelineSpec;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.settings.YamlSettings;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.Resource;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.CamelContextHelper;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.util.PropertiesHelper;
import org.jspecify.annotations.Nullable;

/** Transforms records with a pipeline. */
@Component(TransformComponent.SCHEME)
public class TransformComponent extends DefaultComponent {
    static final String SCHEME = "transform";
    private static final String BEAN = "bean:";
    private static final String FILE = "file:";

    @Metadata(
            description = "Values for the parameters of every pipeline. They win over the defaults in a pipeline file.")
    private Map<String, Object> parameters = new LinkedHashMap<>();

    @Metadata(
            description =
                    "The folder that runtime:loadResource reads from. The default is that of the pipeline's file.")
    private @Nullable String resourcesFolder;

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> options) throws Exception {
        TransformEndpoint endpoint = new TransformEndpoint(uri, this, remaining);
        endpoint.setParameters(PropertiesHelper.extractProperties(options, "parameter."));
        setProperties(endpoint, options);
        return endpoint;
    }

    public Map<String, Object> getParameters() {
        return parameters;
    }

    public void setParameters(Map<String, Object> parameters) {
        this.parameters = parameters;
    }

    public @Nullable String getResourcesFolder() {
        return resourcesFolder;
    }

    public void setResourcesFolder(@Nullable String resourcesFolder) {
        this.resourcesFolder = resourcesFolder;
    }

    static SourceFile read(String what, Resource resource) throws IOException {
        try (InputStream bytes = resource.getInputStream()) {
            if (bytes == null) {
                throw new FileNotFoundException("there is no such resource");
            }
            return YamlSettings.decode(resource.getLocation(), bytes);
        } catch (IOException failure) {
            throw new IOException(
                    "cannot read the " + what + " " + resource.getLocation() + ": " + failure.getMessage(), failure);
        }
    }

    /** The text at a resource's location, or at bean:NAME. */
    static SourceFile read(String what, String location, CamelContext context) {
        if (!location.startsWith(BEAN)) {
            try {
                return read(what, ResourceHelper.resolveResource(context, location));
            } catch (IOException unreadable) {
                throw new UncheckedIOException(unreadable.getMessage(), unreadable);
            }
        }
        Object bean = CamelContextHelper.mandatoryLookup(context, location.substring(BEAN.length()));
        if (bean instanceof PipelineText || bean instanceof CharSequence) {
            return new SourceFile(location, bean.toString());
        }
        throw new IllegalArgumentException(location + " is a " + bean.getClass().getName()
                + ", but must be a String or a " + PipelineText.class.getName());
    }

    /** Loads the pipeline at a resource's location, or at bean:NAME. */
    static Pipeline load(String location, Map<String, ?> given, CamelContext context) {
        return load(
                read("pipeline", location, context),
                location.startsWith(BEAN) ? "" : locationOf(ResourceHelper.resolveResource(context, location)),
                given,
                context);
    }

    static String locationOf(Resource resource) {
        String scheme = resource.getScheme() + ":";
        if (scheme.equals("jar:")) {
            // Camel finds such a resource by a pattern, but can open its neighbours only through the class path.
            return "classpath:" + resource.getLocation().replaceFirst("^.*!/", "");
        }
        return resource.getLocation().startsWith(scheme) ? resource.getLocation() : scheme + resource.getLocation();
    }

    static Pipeline load(SourceFile file, String location, Map<String, ?> given, CamelContext context) {
        Path folder = location.startsWith(FILE)
                ? new File(location.substring(FILE.length()))
                        .getAbsoluteFile()
                        .toPath()
                        .getParent()
                : null;
        boolean isPipe =
                location.isEmpty() ? PipePipeline.isPipe(file.content()) : PipePipeline.isPipeFile(file.name());
        return Notations.load(
                file,
                isPipe ? PipelineSpec.nameOf(file) : null,
                parameters(given, folder, context),
                new CamelFacilities(context, location));
    }

    static Parameters parameters(Map<String, ?> given, @Nullable Path pipelineFolder, CamelContext context) {
        TransformComponent component = context.getComponent(SCHEME, TransformComponent.class);
        // Spring Boot hands camel.component.* only to components that have a starter.
        Path resources = Optional.ofNullable(component.resourcesFolder)
                .or(() ->
                        context.getPropertiesComponent().resolveProperty("camel.component.transform.resources-folder"))
                .map(Path::of)
                .orElse(pipelineFolder);
        return new Parameters(component.parameters, given, new CamelHost(context, resources), new Secrets());
    }
}
