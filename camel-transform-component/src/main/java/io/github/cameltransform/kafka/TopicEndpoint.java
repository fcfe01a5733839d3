package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.settings.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.camel.Category;
import org.apache.camel.Component;
import org.apache.camel.Consumer;
import org.apache.camel.MultipleConsumersSupport;
import org.apache.camel.PollingConsumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultEndpoint;
import org.jspecify.annotations.Nullable;

/** Reads or writes a Kafka topic at batch speed, and loses nothing. It takes the options of camel-kafka. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = TopicComponent.SCHEME,
        title = "Transform Topic",
        syntax = "transform-topic:topic",
        lenientProperties = true,
        category = Category.MESSAGING)
public class TopicEndpoint extends DefaultEndpoint implements MultipleConsumersSupport {
    @UriPath(description = "The topic. A consumer may name several, with commas between them.")
    @Metadata(required = true)
    private String topic;

    @UriParam(label = "consumer", description = "Stops the route once it has read what the topic held at its start.")
    private boolean untilEnd;

    @UriParam(label = "consumer", description = "Reads without a consumer group, and commits nothing.")
    private boolean peek;

    private volatile @Nullable TopicException failure;
    private @Nullable ClientSettings settings;
    private @Nullable Function<Processor, Consumer> engine;
    private Secrets secrets = new Secrets();
    private @Nullable List<TopicSpec> pipelineTopics;
    private final List<TopicSpec> declared = new ArrayList<>();

    TopicEndpoint(String uri, TopicComponent component, String topic) {
        super(uri, component);
        this.topic = topic;
    }

    void useKafka(Component kafka, Map<String, Object> options) throws Exception {
        settings = new ClientSettings(kafka, topic, options);
    }

    ClientSettings settings() {
        return requireNonNull(settings);
    }

    /** Has a topic created at the start, if its declaration says so. This endpoint's own also gives client settings. */
    public void declare(TopicSpec spec) {
        declared.add(spec);
        if (spec.name().equals(topic.split(",", 2)[0])) {
            settings().add(spec.consumerSettings(), spec.producerSettings());
        }
    }

    /**
     * Chooses the consumer group, unless the URI or the client setting {@code group.id} names one.
     *
     * @param repeat what to add to that setting, if another consumer of this topic has it too
     */
    public void joinGroup(String group, String repeat) {
        settings().preferGroup(group, repeat);
    }

    /** Says that this endpoint is a pipeline's, and what that declares of all its topics. */
    public void servePipeline(List<TopicSpec> topics) {
        pipelineTopics = topics;
    }

    /** Has another engine read this endpoint's topics, through a {@link TopicInput}. */
    public void consumeWith(Function<Processor, Consumer> other) {
        engine = other;
    }

    List<TopicSpec> declared() {
        return declared;
    }

    /** Null in a route of the user's own. */
    @Nullable
    List<TopicSpec> pipelineTopics() {
        return pipelineTopics;
    }

    /** Keeps these out of the messages about Kafka. */
    public void hide(Secrets secrets) {
        this.secrets = secrets;
    }

    Secrets secrets() {
        return secrets;
    }

    /** Keeps out of the group that it would be in, so that the records it reads still reach their real output. */
    public void readAsTrial() {
        settings().readAsTrial();
    }

    /** Why the consumer last stopped, or stopped with work undone, if it did. */
    public @Nullable TopicException failure() {
        return failure;
    }

    void setFailure(@Nullable TopicException failure) {
        this.failure = failure;
    }

    @Override
    public Consumer createConsumer(Processor processor) throws Exception {
        return engine != null ? engine.apply(processor) : TopicConsumer.create(this, settings(), declared, processor);
    }

    @Override
    public Producer createProducer() {
        return TopicProducer.create(this);
    }

    @Override
    public PollingConsumer createPollingConsumer() {
        throw new TopicException(
                "transform-topic: is for from(...) and to(...): a polling consumer would commit records that still wait in its queue");
    }

    @Override
    public boolean isMultipleConsumersSupported() {
        return true;
    }

    public String getTopic() {
        return topic;
    }

    public void setTopic(String topic) {
        this.topic = topic;
    }

    public boolean isUntilEnd() {
        return untilEnd;
    }

    public void setUntilEnd(boolean untilEnd) {
        this.untilEnd = untilEnd;
    }

    public boolean isPeek() {
        return peek;
    }

    public void setPeek(boolean peek) {
        this.peek = peek;
    }
}
