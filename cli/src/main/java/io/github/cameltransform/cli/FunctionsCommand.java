package io.github.cameltransform.cli;

import org.jspecify.annotations.Nullable;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import java.util.List;
import io.github.cameltransform.reference.FunctionIndex;
import picocli.CommandLine.Command;
import io.github.cameltransform.reference.FunctionText;

import io.github.cameltransform.reference.FunctionIndex.Listing;
import java.util.ServiceConfigurationError;

@Command(name = "functions", description = "Lists the functions, or describes one with examples.",
   footer = "%nExamples:%n  camel-transform functions uppercase%n  camel-transform functions date --language spark-sql")
final class FunctionsCommand implements Callable<Integer> {
    private final Console console;

    @CommandLine.Parameters(paramLabel = "NAME", arity = "0..1", completionCandidates = Candidates.FunctionNames.class,
        description = "A name in any letter case, with or without its prefix. A prefix such as str:, or a part of a name, lists the matches.")
    String name = "";

    @CommandLine.Option(names = "--language", paramLabel = "NAME", completionCandidates = Candidates.FunctionLanguages.class,
        description = "Only those of el, spark-sql or settings.")
    @Nullable String language;

    FunctionsCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (language != null && !FunctionIndex.LANGUAGES.contains(language)) {
            throw new Stop(Stop.WRONG_CALL, "--language must be one of: " + String.join(", ", FunctionIndex.LANGUAGES));
        }
        FunctionIndex everything = index();
        FunctionIndex index = language == null ? everything : everything.in(language);
        // As it was copied from an expression.
        String wanted = name.replaceFirst("(?s)\\(.*", "").strip();
        List<Listing> named = index.named(wanted);
        List<Listing> partly = index.containing(wanted);
        if (partly.isEmpty()) {
            List<Listing> elsewhere = everything.named(wanted);
            String near = index.near(wanted);
            throw new Stop(Stop.WRONG_CALL, "unknown function " + wanted + (language == null ? "" : " in " + language)
                + (near != null ? "; did you mean " + near + "?" : "")
                + (elsewhere.isEmpty() ? "" : "\n" + elsewhere.get(0).languages().get(0) + " has it"));
        }
        FunctionText text = new FunctionText(console.isColoured());
        console.print(named.isEmpty() ? text.list(partly) : text.describe(named));
        return 0;
    }

    static FunctionIndex index() {
        try {
            return FunctionIndex.load();
        } catch (ServiceConfigurationError | IllegalArgumentException wrong) {
            throw new Stop(Stop.WRONG_CALL, "cannot load the functions on the class path: " + wrong.getMessage());
        }
    }
}
