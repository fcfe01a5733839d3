package io.github.cameltransform.cli;

import io.github.cameltransform.el.El;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.Engine;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.pipeline.StateSpec;
import io.github.cameltransform.reference.FunctionIndex;
import io.github.cameltransform.route.CamelFacilities;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.step.Facilities;
import io.github.cameltransform.step.StepContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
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
            completionCandidates = Candidates.Languages.class,
            paramLabel = "NAME",
            description =
                    "el (the default), spark-sql, js, java or simple; or settings, which reads no input and prints the text of a $${ } template.")
    String language = El.NAME;

    @Mixin
    FileOptions options = new FileOptions();

    @Mixin
    SettingOptions settings;

    EvalCommand(Console console, Supplier<CamelContext> camel, Secrets secrets) {
        settings = new SettingOptions(secrets);
        this.camel = camel;
        this.console = console;
    }

    @Override
    public Integer call() {
        CamelContext context = camel.get();
        Parameters parameters = settings.load(context, Path.of(""));
        if (language.equals(FunctionIndex.SETTINGS)) {
            return printSetting(parameters);
        }
        // The results are plain values, whatever the input's lines are.
        options.noEnvelope = true;
        return new Job(options, console, List.of()).run(compile(new CamelFacilities(context, ""), parameters), context);
    }

    private int printSetting(Parameters parameters) {
        if (options.areGiven()) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    "a setting has no records: with --language settings, leave out the options for input and output");
        }
        console.print(parameters.evaluate(SourceText.of("template", expression)) + "\n");
        return 0;
    }

    private Pipeline compile(Facilities facilities, Parameters parameters) {
        Faults faults = parameters.secrets().faults();
        SourceText source = SourceText.of("expression", expression);
        StepContext context =
                new StepContext(facilities, parameters, faults).within("", SourceText.of("--language", language));
        Formula formula = context.formula(context.expand(source));
        parameters.checkAllUsed(faults);
        faults.throwIfAny();
        Stage stage = new Stage("eval", record -> record.withValue(formula.evaluate(record)), ErrorPolicy.DEFAULT);
        return new Pipeline(
                "eval",
                true,
                true,
                Engine.CAMEL,
                Set.of(),
                StateSpec.NONE,
                List.of(),
                List.of(new Flow(source, null, List.of(stage), null)),
                parameters.secrets());
    }
}
