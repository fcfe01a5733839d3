package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.step.Lookahead;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.ProcessDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.jspecify.annotations.Nullable;

/**
 * A poll's records as a pipeline with calls may see them before their turn.
 *
 * @param node the id of the pipeline's node; null if the route does not start with one, and so might filter or change them
 */
record Upcoming(@Nullable String node, Lookahead lookahead) {
    /** The id of a route's first node, if that is a pipeline. */
    static @Nullable String firstNode(@Nullable RouteDefinition definition) {
        if (definition == null) {
            return null;
        }
        ProcessorDefinition<?> first = definition.getOutputs().stream()
                .filter(output -> !(output instanceof OnExceptionDefinition))
                .findFirst()
                .orElse(null);
        boolean isPipeline = first instanceof ToDefinition send
                ? send.getEndpointUri().startsWith("transform:")
                : first instanceof ProcessDefinition process && process.getProcessor() instanceof PipelineSteps;
        return isPipeline ? requireNonNull(first).getId() : null;
    }

    @Nullable
    Lookahead at(@Nullable String present) {
        return node != null && node.equals(present) ? lookahead : null;
    }
}
