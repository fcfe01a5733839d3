package io.github.cameltransform.kafka;

import org.apache.camel.Processor;

/** A processor that gives each message to a pipeline as it comes. */
public interface PipelineSteps extends Processor {}
