package io.github.cameltransform.pipeline;

import java.util.List;

/** A pipeline as a notation describes it, before its expressions are compiled. */
public record PipelineSpec(String name, boolean fuse, List<TopicSpec> topics, List<StepSpec> steps) {}
