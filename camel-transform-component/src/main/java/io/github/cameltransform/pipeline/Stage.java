package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.step.Step;

/**
 * A compiled step in its pipeline.
 *
 * @param name unique in the pipeline
 * @param step with its {@code when} applied
 * @param dispatches whether records may leave here, past the later stages
 */
public record Stage(String name, Step step, Condition when, boolean dispatches, ErrorPolicy errors) {}
