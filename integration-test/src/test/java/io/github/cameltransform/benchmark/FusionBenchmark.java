package io.github.cameltransform.benchmark;

import java.util.List;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Five fields in one compute step, and in a step each. */
@State(Scope.Thread)
public class FusionBenchmark {
    private static final List<String> FIELDS = List.of(
            "{name: value.total, expression: value.price * value.quantity}",
            "{name: value.name, expression: 'value.first += value.last'}",
            "{name: value.city, expression: 'fn:uppercase(value.city)'}",
            "{name: value.large, expression: value.total > 250}",
            "{name: value.shard, expression: value.id % 8}");

    @Param({"one step", "five steps"})
    public String way;

    private DirectRoute route;

    @Setup
    public void start() throws Exception {
        route = new DirectRoute(Workload.COMPUTE.records(DirectRoute.RECORDS, 160));
        List<String> steps = way.equals("one step") ? List.of(String.join(", ", FIELDS)) : FIELDS;
        route.startPipeline(steps.stream()
                .map("- {type: compute, configuration: {fields: [%s]}}\n"::formatted)
                .collect(Collectors.joining()));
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
