package io.github.cameltransform.route;

import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.step.Tally;
import org.apache.camel.CamelContext;
import org.apache.camel.util.ObjectHelper;

/** Finds where a flow's counts go. */
public final class Tallies {
    private static final boolean MICROMETER =
            ObjectHelper.loadClass("io.micrometer.core.instrument.MeterRegistry", Tallies.class.getClassLoader())
                    != null;

    private Tallies() {}

    public static Tally of(Pipeline pipeline, Flow flow, CamelContext context) {
        return MICROMETER ? StepMeters.create(pipeline.name(), flow, context) : Tally.NONE;
    }
}
