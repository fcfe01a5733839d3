package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.SourceFile;
import java.util.List;

/**
 * A pipeline as a notation describes it, before its expressions are compiled.
 *
 * @param named whether the name was chosen, and is not just its file's
 */
public record PipelineSpec(
        String name,
        boolean named,
        boolean fuse,
        Engine engine,
        StateSpec state,
        List<TopicSpec> topics,
        List<StepSpec> steps) {
    /** The name of a pipeline that has only its file's. */
    public static String nameOf(SourceFile file) {
        return file.name().replaceFirst("^.*[/\\\\:]", "").replaceFirst("(\\.transform)?\\.\\w+$", "");
    }
}
