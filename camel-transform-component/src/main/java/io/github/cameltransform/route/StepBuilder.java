package io.github.cameltransform.route;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.RecordPredicate;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.pipeline.StepKinds;
import io.github.cameltransform.pipeline.StepSpec;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.step.StepDefinition;
import java.time.Duration;
import org.apache.camel.CamelContext;
import org.apache.camel.Predicate;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/** One step, for a pipeline or on its own. */
public final class StepBuilder {
    private final StepDefinition definition;
    private @Nullable String name;
    private @Nullable SourceText when;
    private @Nullable SourceText language;
    private @Nullable Errors errors;
    private @Nullable Duration timeLimit;

    StepBuilder(StepDefinition definition) {
        this.definition = definition;
    }

    /** The name that messages give the step. */
    public StepBuilder name(String name) {
        this.name = name;
        return this;
    }

    /** Records for which this is false skip the step. */
    public StepBuilder when(String condition) {
        when = Transform.expression(condition);
        return this;
    }

    public StepBuilder language(String name) {
        language = SourceText.of("language", name);
        return this;
    }

    /** How long one JavaScript call may take. */
    public StepBuilder timeLimit(Duration limit) {
        timeLimit = Transform.positive(limit);
        return this;
    }

    /** This step's own policy, in place of the pipeline's. */
    public StepBuilder errors(Errors errors) {
        this.errors = errors;
        return this;
    }

    /** The step, its {@code when} included, for {@code process(...)}. */
    public Processor processor(CamelContext context) {
        return alone().processor(context);
    }

    /** The step's {@code when}, for {@code filter(...)} or {@code choice().when(...)}. */
    public Predicate predicate(CamelContext context) {
        Stage stage = alone().compile(context).flows().get(0).stages().get(0);
        return new RecordPredicate(stage.when(), new MessageRecords(context), stage.name() + " applies");
    }

    /** An aggregate step as the correlation expression and the strategy of your own {@code aggregate(...)}. */
    public GroupStrategy strategy() {
        return new GroupStrategy(alone()::compile);
    }

    private PipelineBuilder alone() {
        return new PipelineBuilder(name != null ? name : kind()).step(this);
    }

    private String kind() {
        return StepKinds.of(definition.getClass()).name();
    }

    StepSpec build(int index, @Nullable Address input, @Nullable Address output, Errors inherited) {
        String label = name != null ? name : StepSpec.defaultName(kind(), index);
        ErrorPolicy policy = requireNonNullElse(errors, inherited).policy;
        return new StepSpec(
                label, SourceText.of("step", label), definition, when, language, timeLimit, input, output, policy);
    }
}
