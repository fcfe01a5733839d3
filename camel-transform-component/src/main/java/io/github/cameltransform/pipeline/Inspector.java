package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.step.Facilities;
import io.github.cameltransform.step.StepDefinition;
import java.util.List;

/** Facilities that also hear what a load finds out, and an engine has no use for. */
public interface Inspector extends Facilities {
    /**
     * What is known of a step at load.
     *
     * @param name that of its stage
     * @param conditionReads the fields that its {@code when} reads
     * @param reads those that it reads if that holds
     */
    record Facts(
            String name,
            SourceText place,
            StepDefinition definition,
            List<FieldRead> conditionReads,
            List<FieldRead> reads) {}

    void step(Facts facts);

    /** Shows the pipeline before its faults are thrown, so that more may be added. It must not be run if it has any. */
    void pipeline(Pipeline pipeline, Faults faults);
}
