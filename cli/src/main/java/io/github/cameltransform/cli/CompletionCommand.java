package io.github.cameltransform.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

@Command(
        name = "completion",
        description = "Prints a script that completes this command in bash and zsh.",
        footer =
                "%nExample:%n  camel-transform completion > ~/.camel-transform-completion%n%nThen add this line to ~/.bashrc or ~/.zshrc:%n  source ~/.camel-transform-completion")
final class CompletionCommand implements Runnable {
    static final List<String> SHELLS = List.of("bash", "zsh");

    private final Console console;
    private final Supplier<CommandLine> whole;

    @CommandLine.Parameters(
            paramLabel = "SHELL",
            arity = "0..1",
            completionCandidates = Candidates.Shells.class,
            description = "bash or zsh. The script is the same for both.")
    String shell = "bash";

    CompletionCommand(Console console, Supplier<CommandLine> whole) {
        this.console = console;
        this.whole = whole;
    }

    @Override
    public void run() {
        if (!SHELLS.contains(shell)) {
            throw new Stop(Stop.WRONG_CALL, "there is no completion for " + shell + ", only for bash and zsh");
        }
        CommandLine command = whole.get();
        command.getSubcommands().values().forEach(each -> prepare(each.getCommandSpec()));
        console.print(AutoComplete.bash(command.getCommandName(), command));
    }

    /** The script keeps an option's values under its label, so two options with one label would share them. It offers files only for a Path. */
    private static void prepare(CommandSpec command) {
        for (OptionSpec option : List.copyOf(command.options())) {
            if (option.completionCandidates() != null) {
                command.remove(option)
                        .addOption(option.toBuilder()
                                .paramLabel(option.longestName())
                                .build());
            } else if (option.type() == String.class && option.paramLabel().equals("DIR")) {
                command.remove(option)
                        .addOption(OptionSpec.builder(option.names())
                                .type(Path.class)
                                .build());
            }
        }
    }
}
