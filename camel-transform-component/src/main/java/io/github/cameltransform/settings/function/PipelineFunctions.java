package io.github.cameltransform.settings.function;

import static io.github.cameltransform.settings.function.SettingFunctions.UNDEFINED;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.time.Instant;

/** Facts about the pipeline that is being loaded. */
final class PipelineFunctions {
    private final Surroundings surroundings;

    PipelineFunctions(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Fn(
            doc = "The pipeline's name; outside a pipeline, `UNDEFINED`.",
            examples = @Example(expression = "pipeline:id()", result = "\"orders\""))
    public String id() {
        return requireNonNullElse(surroundings.pipelineName(), UNDEFINED);
    }

    @Fn(doc = "The same as `pipeline:id`.", examples = @Example(expression = "pipeline:name()", result = "\"orders\""))
    public String name() {
        return id();
    }

    @Fn(doc = "The same as `pipeline:id`.", examples = @Example(expression = "pipeline:title()", result = "\"orders\""))
    public String title() {
        return id();
    }

    @Fn(
            doc = "The parameter `PIPELINE_USER`, or `UNDEFINED`.",
            examples = @Example(expression = "pipeline:user()", result = "\"UNDEFINED\""))
    public String user() {
        return requireNonNullElse(surroundings.parameter("PIPELINE_USER"), UNDEFINED);
    }

    @Fn(
            doc = "The parameter `PIPELINE_VERSION`, or `UNDEFINED`.",
            examples = @Example(expression = "pipeline:version()", result = "\"UNDEFINED\""))
    public String version() {
        return requireNonNullElse(surroundings.parameter("PIPELINE_VERSION"), UNDEFINED);
    }

    @Fn(
            doc = "When the load began.",
            examples = @Example(expression = "pipeline:startTime() > '2024-01-01'", result = "true"))
    public Instant startTime() {
        return surroundings.startTime();
    }
}
