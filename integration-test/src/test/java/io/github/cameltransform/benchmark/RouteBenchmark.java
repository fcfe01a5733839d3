package io.github.cameltransform.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Map;
import org.apache.camel.Processor;
import org.apache.camel.builder.Builder;
import org.apache.camel.component.jackson.JacksonDataFormat;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** JSON bytes in and out of a direct: route. */
@State(Scope.Thread)
public class RouteBenchmark {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @Param
    public Workload job;

    @Param({"160", "500", "5000"})
    public int size;

    @Param({"transform", "jackson", "jq", "jslt", "joor", "empty route"})
    public String way;

    private DirectRoute route;

    @Setup
    public void start() throws Exception {
        byte[][] records = job.records(DirectRoute.RECORDS, size);
        route = new DirectRoute(records);
        route.context.getRegistry().bind("jslt", job.jslt);
        Processor toBytes = exchange -> exchange.getMessage()
                .setBody(MAPPER.writeValueAsBytes(exchange.getMessage().getBody()));
        switch (way) {
            case "transform" -> route.startPipeline(job.pipeline);
            case "kamelet" -> {
                route.context.getRegistry().bind("pipeline", job.pipeline);
                route.start(steps -> steps.to("kamelet:transform-pipeline-action?pipeline=#bean:pipeline"));
            }
            case "jackson" ->
                route.start(steps -> steps.process(exchange -> exchange.getMessage()
                        .setBody(byHand((byte[]) exchange.getMessage().getBody()))));
            case "empty route" -> route.start(steps -> steps.process(exchange -> {}));
            case "jq" ->
                route.start(
                        steps -> steps.setBody(Builder.language("jq", job.jq)).process(toBytes));
            case "jslt" -> route.start(steps -> steps.to("jslt:ref:jslt").convertBodyTo(byte[].class));
            default ->
                route.start(steps -> steps.unmarshal(new JacksonDataFormat(Map.class))
                        .setBody(Builder.language("java", job.java))
                        .marshal(new JacksonDataFormat())
                        .convertBodyTo(byte[].class));
        }
        // A peer that did less would make the ratio meaningless.
        for (byte[] record : way.equals("empty route") ? new byte[0][] : records) {
            JsonNode expected = MAPPER.readTree(byHand(record));
            assertThat(MAPPER.readTree((byte[]) route.sendNext()).equals(RouteBenchmark::nearly, expected))
                    .as("%s does the job", way)
                    .isTrue();
        }
    }

    private byte[] byHand(byte[] record) throws IOException {
        return MAPPER.writeValueAsBytes(job.byHand((ObjectNode) MAPPER.readTree(record)));
    }

    private static int nearly(JsonNode left, JsonNode right) {
        return left.isNumber() ? Double.compare(left.doubleValue(), right.doubleValue()) : left.equals(right) ? 0 : 1;
    }

    @Benchmark
    public Object send() throws Exception {
        return route.sendNext();
    }

    @TearDown
    public void stop() {
        route.close();
    }
}
