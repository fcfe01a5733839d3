package io.github.cameltransform.cli;

import io.github.cameltransform.settings.Secrets;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import picocli.CommandLine.Command;

@Command(name = "preview")
final class PreviewCommand implements Callable<Integer> {
    private final Console console;

    PreviewCommand(Console console, Supplier<CamelContext> camel, Secrets secrets) {
        this.console = console;
    }

    @Override
    public Integer call() {
        console.say("this command is not built yet");
        return Stop.WRONG_CALL;
    }
}
