package io.github.cameltransform.cli;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.kafka.TopicException;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.route.Endpoints;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.workbench.Entrance;
import io.github.cameltransform.workbench.Trial;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.support.service.ServiceHelper;

/** Gives the first records of Kafka topics to a trial. It joins no group, commits nothing and creates no topic. */
final class TopicSamples {
    private final Pipeline pipeline;
    private final CamelContext context;
    private final MessageRecords records;

    TopicSamples(Pipeline pipeline, CamelContext context) {
        this.pipeline = pipeline;
        this.context = context;
        records = new MessageRecords(context);
    }

    void feed(Trial trial, Entrance entrance, long most) {
        TopicEndpoint topic = endpoint(entrance);
        AtomicLong left = new AtomicLong(most);
        CompletableFuture<Boolean> enough = new CompletableFuture<>();
        try {
            RouteBuilder.addRoutes(
                    context,
                    routes -> routes.from(topic).routeId("sample").process(exchange -> {
                        try {
                            if (!enough.isDone()
                                    && left.addAndGet(-give(trial, entrance, exchange.getMessage(), left.get())) <= 0) {
                                enough.complete(true);
                            }
                        } catch (RuntimeException failure) {
                            enough.completeExceptionally(failure);
                        }
                    }));
            while (!enough.isDone()
                    && !ServiceHelper.isStopped(context.getRoute("sample").getConsumer())) {
                Thread.sleep(10);
            }
            TopicException failure = topic.failure();
            if (!enough.getNow(false) && failure != null) {
                throw failure;
            }
            context.getRouteController().stopRoute("sample");
            context.removeRoute("sample");
        } catch (Exception failure) {
            throw Stop.of(failure);
        }
    }

    private long give(Trial trial, Entrance entrance, Message message, long most) {
        String place = message.getHeader(KafkaHeaders.TOPIC) + ", partition "
                + message.getHeader(KafkaHeaders.PARTITION) + ", offset " + message.getHeader(KafkaHeaders.OFFSET);
        return trial.give(entrance, place, entrance.rows(), most, () -> records.read(message));
    }

    /** With the options of the flow's input, which may say where its brokers are and how its records are read. */
    private TopicEndpoint endpoint(Entrance entrance) {
        Address input = entrance.flow().input();
        if (entrance.topic() == null || input == null) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    "--kafka reads a topic, and the pipeline's input is none; give a sample with --input");
        }
        String options = input.isTopic()
                ? ""
                : input.text().replaceFirst("^[^?]*\\??", "&").replaceAll("&(consumersCount=\\d+|$)", "");
        String uri = "kafka:" + entrance.topic() + options.replaceFirst("&", "?");
        Faults faults = pipeline.secrets().faults();
        Endpoint endpoint = new Endpoints(context, pipeline, faults)
                .endpoint(new Address(input.source().becomes(uri), input.options()));
        faults.throwIfAny();
        TopicEndpoint topic = (TopicEndpoint) endpoint;
        topic.setPeek(true);
        topic.setUntilEnd(true);
        return topic;
    }
}
