package io.github.cameltransform.route;

import io.github.cameltransform.expression.SourceFile;
import java.io.IOException;
import java.util.Map;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.spi.Resource;
import org.apache.camel.spi.annotations.RoutesLoader;
import org.apache.camel.support.RoutesBuilderLoaderSupport;

/** Loads a {@code *.transform.yaml} file as routes. */
@RoutesLoader(TransformRoutesLoader.EXTENSION)
public final class TransformRoutesLoader extends RoutesBuilderLoaderSupport {
    static final String EXTENSION = "transform.yaml";

    @Override
    public String getSupportedExtension() {
        return EXTENSION;
    }

    @Override
    public RoutesBuilder loadRoutesBuilder(Resource resource) throws IOException {
        SourceFile file = TransformComponent.read("pipeline", resource);
        RouteBuilder routes = PipelineRoutes.of(
                context -> TransformComponent.load(file, TransformComponent.locationOf(resource), Map.of(), context));
        routes.setResource(resource);
        return routes;
    }
}
