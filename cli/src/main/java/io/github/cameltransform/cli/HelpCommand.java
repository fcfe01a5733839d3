package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "help",
        description = "Shows the options of a command, with an example.",
        footer = "%nExample:%n  camel-transform help run")
final class HelpCommand implements Runnable {
    private final Console console;
    private final Supplier<CommandLine> whole;

    @CommandLine.Parameters(
            paramLabel = "COMMAND",
            arity = "0..1",
            completionCandidates = Candidates.CommandNames.class,
            description = "Without it, the commands are listed.")
    @Nullable
    String name;

    HelpCommand(Console console, Supplier<CommandLine> whole) {
        this.console = console;
        this.whole = whole;
    }

    @Override
    public void run() {
        CommandLine command =
                name == null ? whole.get() : whole.get().getSubcommands().get(name);
        if (command == null) {
            throw new Stop(Stop.WRONG_CALL, WrongCall.unknownCommand(requireNonNull(name)));
        }
        console.print(command.getUsageMessage());
    }
}
