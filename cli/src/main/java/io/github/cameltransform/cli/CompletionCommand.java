package io.github.cameltransform.cli;

import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;

import picocli.AutoComplete;

@Command(name = "completion", description = "Prints a script that completes this command in bash and zsh.",
   footer = "%nExample:%n  camel-transform completion > ~/.camel-transform-completion%n%nThen add this line to ~/.bashrc or ~/.zshrc:%n  source ~/.camel-transform-completion")
final class CompletionCommand implements Runnable {
    private final Console console;
    private final Supplier<CommandLine> whole;

    CompletionCommand(Console console, Supplier<CommandLine> whole) {
        this.console = console;
        this.whole = whole;
    }

    @Override
    public void run() {
        CommandLine command = whole.get();
        console.print(AutoComplete.bash(command.getCommandName(), command));
    }
}
