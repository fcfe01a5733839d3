package io.github.cameltransform.cli;

import io.github.cameltransform.reference.FunctionIndex;
import io.github.cameltransform.reference.FunctionIndex.Listing;
import io.github.cameltransform.reference.FunctionText;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "functions",
        description = "Lists the functions, or describes one with examples.",
        footer =
                "%nExamples:%n  camel-transform functions uppercase%n  camel-transform functions regexp --language spark-sql")
final class FunctionsCommand implements Callable<Integer> {
    /** Fewer letters, as in if or e, are in many names by chance. */
    private static final int LEAST_TELLING = 4;

    private final Console console;

    @CommandLine.Parameters(
            paramLabel = "NAME",
            arity = "0..1",
            completionCandidates = Candidates.FunctionNames.class,
            description =
                    "A name in any letter case, with or without its prefix. A prefix such as str:, or a part of a name, lists the matches.")
    String name = "";

    @CommandLine.Option(
            names = "--language",
            paramLabel = "NAME",
            completionCandidates = Candidates.FunctionLanguages.class,
            description = "Only those of el, spark-sql or settings.")
    @Nullable
    String language;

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
            throw new Stop(
                    Stop.WRONG_CALL,
                    "unknown function " + wanted + (language == null ? "" : " in " + language)
                            + (near != null ? "; did you mean " + near + "?" : "")
                            + (elsewhere.isEmpty()
                                    ? ""
                                    : "\n" + elsewhere.get(0).languages().get(0) + " has it"));
        }
        FunctionText text = new FunctionText(console.isColoured());
        console.print(
                named.isEmpty()
                        ? text.list(partly)
                        : text.describe(named, wanted.length() < LEAST_TELLING ? List.of() : partly));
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
