package io.github.cameltransform.cli;

import io.github.cameltransform.el.El;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.pipeline.StateSpec;
import io.github.cameltransform.route.CamelLanguages;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.step.Languages;
import io.github.cameltransform.step.StepContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "eval",
        description = "Prints the result of an expression for each record, as JSON.",
        sortOptions = false,
        footer = "%nExample:%n  echo '{\"city\":\"Oslo\"}' | camel-transform eval 'fn:uppercase(value.city)'")
final class EvalCommand implements Callable<Integer> {
    private final Console console;
    private final Supplier<CamelContext> camel;

    @CommandLine.Parameters(paramLabel = "EXPRESSION", description = "Such as 'value.price * value.quantity'.")
    String expression = "";

    @CommandLine.Option(
            names = "--language",
            paramLabel = "NAME",
            description = "el (the default), js, java or simple.")
    String language = El.NAME;

    @Mixin
    FileOptions options = new FileOptions();

    EvalCommand(Console console, Supplier<CamelContext> camel) {
        this.camel = camel;
        this.console = console;
    }

    @Override
    public Integer call() {
        // The results are plain values, whatever the input's lines are.
        options.noEnvelope = true;
        CamelContext context = camel.get();
        return new Job(options, console, null).run(compile(new CamelLanguages(context, "")), context);
    }

    private Pipeline compile(Languages languages) {
        Faults faults = new Faults();
        Parameters parameters = new Parameters(Map.of(), options.parameters);
        SourceText source = SourceText.of("expression", expression);
        StepContext context =
                new StepContext(languages, parameters, faults).within("", SourceText.of("--language", language));
        Formula formula = context.formula(context.expand(source));
        parameters.checkAllUsed(faults);
        faults.throwIfAny();
        Stage stage = new Stage("eval", record -> record.withValue(formula.evaluate(record)), ErrorPolicy.DEFAULT);
        return new Pipeline(
                "eval",
                true,
                true,
                false,
                StateSpec.NONE,
                List.of(),
                List.of(new Flow(source, null, List.of(stage), null)));
    }
}
