package io.github.cameltransform.route;

import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.YamlPipeline;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.YamlSettings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.Resource;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.util.PropertiesHelper;

/** Transforms records with a pipeline. */
@Component(TransformComponent.SCHEME)
public class TransformComponent extends DefaultComponent {
    static final String SCHEME = "transform";

    @Metadata(
            description = "Values for the parameters of every pipeline. They win over the defaults in a pipeline file.")
    private Map<String, Object> parameters = new LinkedHashMap<>();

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

    static SourceFile read(Resource resource) throws IOException {
        try (InputStream bytes = resource.getInputStream()) {
            if (bytes == null) {
                throw new FileNotFoundException("there is no such resource");
            }
            return YamlSettings.decode(resource.getLocation(), bytes);
        } catch (IOException failure) {
            throw new IOException(
                    "Cannot read the pipeline " + resource.getLocation() + ": " + failure.getMessage(), failure);
        }
    }

    static Pipeline load(SourceFile file, Map<String, ?> given, CamelContext context) {
        return YamlPipeline.load(file, parameters(given, context), new CamelLanguages(context));
    }

    static Parameters parameters(Map<String, ?> given, CamelContext context) {
        return new Parameters(
                context.getComponent(SCHEME, TransformComponent.class).getParameters(), given);
    }
}
