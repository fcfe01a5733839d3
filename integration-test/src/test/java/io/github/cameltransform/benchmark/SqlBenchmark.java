package io.github.cameltransform.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A filter and three computed fields in both languages, through a direct: route. */
@State(Scope.Thread)
public class SqlBenchmark {
    static final String IN_SQL =
            pipeline("spark-sql", "status <> 'test'", "price * quantity", "concat(first, ' ', last)", "upper(city)");
    private static final String IN_EL = pipeline(
            "el",
            "value.status != 'test'",
            "value.price * value.quantity",
            "fn:concat3(value.first, ' ', value.last)",
            "fn:uppercase(value.city)");
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @Param({"bytes", "map"})
    public String job;

    @Param({"160", "500", "5000"})
    public int size;

    @Param({"el", "spark-sql"})
    public String way;

    private DirectRoute route;

    private static String pipeline(String language, String condition, String total, String name, String city) {
        return """
                - {type: filter, language: %1$s, configuration: {condition: "%2$s"}}
                - type: compute
                  language: %1$s
                  configuration:
                    fields:
                      - {name: value.total, expression: "%3$s"}
                      - {name: value.name, expression: "%4$s"}
                      - {name: value.city, expression: "%5$s"}
                """.formatted(language, condition, total, name, city);
    }

    @Setup
    public void start() throws Exception {
        byte[][] records = Workload.COMPUTE.records(DirectRoute.RECORDS, size);
        Object[] bodies = new Object[records.length];
        for (int index = 0; index < bodies.length; index++) {
            bodies[index] = job.equals("map") ? MAPPER.readValue(records[index], Map.class) : records[index];
        }
        route = new DirectRoute(bodies);
        route.startPipeline(way.equals("el") ? IN_EL : IN_SQL);
        for (byte[] record : records) {
            ObjectNode order = (ObjectNode) MAPPER.readTree(record);
            Object result = route.sendNext();
            JsonNode actual =
                    MAPPER.readTree(result instanceof byte[] bytes ? bytes : MAPPER.writeValueAsBytes(result));
            assertThat(actual)
                    .isEqualTo(
                            order.get("status").asText().equals("test")
                                    ? MAPPER.nullNode()
                                    : Workload.COMPUTE.byHand(order));
        }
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
