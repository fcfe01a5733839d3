package io.github.cameltransform.route;

import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipeline.Pipeline;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Category;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.CamelContextHelper;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.DefaultProducer;
import org.apache.camel.support.ResourceHelper;

/** Transforms the message with a pipeline of compute, filter and other steps. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = TransformComponent.SCHEME,
        title = "Transform",
        syntax = "transform:location",
        producerOnly = true,
        remote = false,
        category = Category.TRANSFORMATION)
public class TransformEndpoint extends DefaultEndpoint {
    private static final String BEAN = "bean:";

    @UriPath(description = "The pipeline: a resource such as classpath:tidy.yaml or file:tidy.yaml, or bean:NAME.")
    @Metadata(required = true, supportFileReference = true)
    private String location;

    @UriParam(prefix = "parameter.", multiValue = true, description = "Values for the pipeline's parameters.")
    private Map<String, Object> parameters = new LinkedHashMap<>();

    TransformEndpoint(String uri, TransformComponent component, String location) {
        super(uri, component);
        this.location = location;
    }

    /** Loads the pipeline. That happens for each producer, so a route that is reloaded sees the file as it is now. */
    @Override
    public Producer createProducer() throws IOException {
        PipelineProcessor processor = new PipelineProcessor(load(), getCamelContext());
        return new DefaultProducer(this) {
            @Override
            public void process(Exchange exchange) throws Exception {
                processor.process(exchange);
            }

            @Override
            protected void doStart() {
                processor.start();
            }

            @Override
            protected void doStop() {
                processor.stop();
            }
        };
    }

    private Pipeline load() throws IOException {
        CamelContext context = getCamelContext();
        if (!location.startsWith(BEAN)) {
            SourceFile file = TransformComponent.read(ResourceHelper.resolveResource(context, location));
            return TransformComponent.load(file, parameters, context);
        }
        Object bean = CamelContextHelper.mandatoryLookup(context, location.substring(BEAN.length()));
        if (bean instanceof PipelineText || bean instanceof CharSequence) {
            return TransformComponent.load(new SourceFile(location, bean.toString()), parameters, context);
        }
        throw new IllegalArgumentException(location + " is a " + bean.getClass().getName()
                + ", but must be a String or a " + PipelineText.class.getName());
    }

    @Override
    public org.apache.camel.Consumer createConsumer(Processor processor) {
        throw new UnsupportedOperationException(
                "transform: is for to(...). For a whole route, name the file *.transform.yaml");
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    public String getLocation() {
        return location;
    }

    public void setLocation(String location) {
        this.location = location;
    }

    public Map<String, Object> getParameters() {
        return parameters;
    }

    public void setParameters(Map<String, Object> parameters) {
        this.parameters = parameters;
    }
}
