package io.github.cameltransform.route;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.kafka.StateKeeper;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.state.MemoryStore;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.Category;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.DefaultProducer;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** Transforms the message with a pipeline of compute, filter and other steps. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = TransformComponent.SCHEME,
        title = "Transform",
        syntax = "transform:location",
        producerOnly = true,
        remote = false,
        category = Category.TRANSFORMATION)
public class TransformEndpoint extends DefaultEndpoint implements StateKeeper.Owner {

    @UriPath(
            description =
                    "The pipeline: a resource such as classpath:tidy.yaml, file:tidy.pipe or a Hydrolix transform file:logs.json, or bean:NAME.")
    @Metadata(required = true, supportFileReference = true)
    private String location;

    @UriParam(prefix = "parameter.", multiValue = true, description = "Values for the pipeline's parameters.")
    private Map<String, Object> parameters = new LinkedHashMap<>();

    @UriParam(description = "Where keyed steps keep their state: a folder, or memory. It wins over the pipeline's own.")
    private @Nullable String state;

    @UriParam(
            description = "Where the results go: a topic, or an endpoint URI. It wins over the pipeline's own output.")
    private @Nullable String output;

    private final MemoryStore memory = new MemoryStore();

    /** All producers share one, as they share its state. */
    private volatile @Nullable KeyedProcessor keyed;

    private int users;

    TransformEndpoint(String uri, TransformComponent component, String location) {
        super(uri, component);
        this.location = location;
    }

    /** Loads the pipeline. That happens for each producer, so a route that is reloaded sees the file as it is now. */
    @Override
    public Producer createProducer() {
        Pipeline written = TransformComponent.load(location, parameters, getCamelContext());
        Pipeline pipeline = output == null ? written : written.withOutput(new Address(SourceText.of("output", output)));
        Processor loaded =
                PipelineProcessor.of(pipeline.withState(pipeline.state().at(state)), memory, getCamelContext());
        return new DefaultProducer(this) {
            private volatile Processor processor = loaded;
            private final Processor entry = RowSplitter.before(
                    exchange -> processor.process(exchange), pipeline.flows().get(0), getCamelContext());
            private boolean using;

            @Override
            public void process(Exchange exchange) throws Exception {
                entry.process(exchange);
            }

            @Override
            protected void doStart() {
                if (loaded instanceof KeyedProcessor own) {
                    processor = use(own);
                    using = true;
                } else {
                    ServiceHelper.startService(loaded);
                }
                ServiceHelper.startService(entry);
            }

            @Override
            protected void doStop() {
                ServiceHelper.stopService(entry);
                if (using) {
                    using = false;
                    stopUsing();
                } else {
                    ServiceHelper.stopService(loaded);
                }
            }
        };
    }

    private synchronized KeyedProcessor use(KeyedProcessor own) {
        KeyedProcessor shared = requireNonNullElse(keyed, own);
        shared.start();
        keyed = shared;
        users++;
        return shared;
    }

    private synchronized void stopUsing() {
        if (--users == 0) {
            ServiceHelper.stopService(keyed);
            keyed = null;
        }
    }

    @Override
    public @Nullable StateKeeper keeper() {
        KeyedProcessor shared = keyed;
        return shared == null ? null : shared.keeper();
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

    public @Nullable String getState() {
        return state;
    }

    public void setState(@Nullable String state) {
        this.state = state;
    }

    public @Nullable String getOutput() {
        return output;
    }

    public void setOutput(@Nullable String output) {
        this.output = output;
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
