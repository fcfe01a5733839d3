package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.step.Tally;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Counts each step's records in Micrometer. */
final class StepMeters implements Tally {
    private static final String NAME = "camel.transform.records";

    private record Counters(
            Counter in,
            Counter out,
            Counter filtered,
            Counter failed,
            @Nullable Counter merged,
            @Nullable Counters before) {}

    private final Map<String, Counters> steps = new HashMap<>();

    private StepMeters(String pipeline, Flow flow, CamelContext context) {
        MeterRegistry registry = registry(context);
        Counters before = null;
        for (Stage stage : flow.stages()) {
            Function<String, Counter> counter = outcome -> Counter.builder(NAME)
                    .description("Records that reached a step, and what became of them")
                    .tags("pipeline", pipeline, "step", stage.name(), "outcome", outcome)
                    .register(registry);
            before = new Counters(
                    counter.apply("in"),
                    counter.apply("out"),
                    counter.apply("filtered"),
                    counter.apply("failed"),
                    stage.keyed() == null ? null : counter.apply("merged"),
                    before);
            steps.put(stage.name(), before);
            steps.put(
                    Tally.rightOf(stage.name()),
                    new Counters(before.in, before.out, before.filtered, before.failed, before.merged, null));
        }
    }

    /** To be called only if Micrometer is on the class path. */
    static Tally create(String pipeline, Flow flow, CamelContext context) {
        return new StepMeters(pipeline, flow, context);
    }

    /** The one that camel-micrometer would use. */
    private static MeterRegistry registry(CamelContext context) {
        MeterRegistry registry = context.getRegistry().lookupByNameAndType("metricsRegistry", MeterRegistry.class);
        if (registry == null) {
            registry = context.getRegistry().findSingleByType(MeterRegistry.class);
        }
        return requireNonNullElse(registry, Metrics.globalRegistry);
    }

    @Override
    public void count(String step, Outcome outcome, @Nullable String releasedBy) {
        Counters last = requireNonNull(steps.get(step));
        Counter end = switch (outcome) {
            case PASSED -> last.out;
            case FILTERED -> last.filtered;
            case MERGED -> requireNonNull(last.merged);
            case FAILED -> last.failed;
        };
        end.increment();
        Counters origin = releasedBy == null ? null : steps.get(releasedBy);
        for (Counters passed = last; passed != null && !passed.equals(origin); passed = passed.before) {
            passed.in.increment();
            if (passed.before != null) {
                passed.before.out.increment();
            }
        }
    }
}
