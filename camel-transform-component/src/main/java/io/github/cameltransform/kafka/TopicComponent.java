package io.github.cameltransform.kafka;

import java.util.HashMap;
import java.util.Map;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.support.DefaultComponent;

/** Reads and writes Kafka topics, and loses nothing. It names no Kafka class, so hosts without Kafka can load it. */
@org.apache.camel.spi.annotations.Component(TopicComponent.SCHEME)
public class TopicComponent extends DefaultComponent {
    public static final String SCHEME = "transform-topic";

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> options) throws Exception {
        Component kafka = getCamelContext().getComponent("kafka");
        if (kafka == null) {
            throw new TopicException("topics need Kafka: add org.apache.camel:camel-kafka to the application");
        }
        TopicEndpoint endpoint = new TopicEndpoint(uri, this, remaining);
        endpoint.setUntilEnd(getAndRemoveParameter(options, "untilEnd", Boolean.class, false));
        endpoint.setPeek(getAndRemoveParameter(options, "peek", Boolean.class, false));
        endpoint.useKafka(kafka, new HashMap<>(options));
        options.clear();
        return endpoint;
    }
}
