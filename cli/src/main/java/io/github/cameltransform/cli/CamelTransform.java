package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.expression.LoadException;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command's entry point. Data goes to standard output, and all else to standard error. */
@Command(
        name = "camel-transform",
        description = "Transforms streams of JSON records with Apache Camel.",
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:done", "1:a record or an endpoint failed", "2:the pipeline or the call is wrong"})
public final class CamelTransform {
    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private CamelTransform() {}

    public static void main(String[] arguments) {
        System.exit(run(arguments, Console.ofProcess()));
    }

    static int run(String[] arguments, Console console) {
        // Starting Camel and reading the arguments take about as long, so they share the cores.
        CompletableFuture<CamelContext> camel = CompletableFuture.supplyAsync(FlowPass::startCamel);
        CommandLine command = new CommandLine(new CamelTransform())
                .addSubcommand(new RunCommand(console, camel::join))
                // An expression may start with a minus sign.
                .addSubcommand(new CommandLine(new EvalCommand(console, camel::join))
                        .setUnmatchedOptionsArePositionalParams(true))
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(console.output(), true, UTF_8))
                .setErr(new PrintWriter(console.messages(), true, UTF_8))
                .setExecutionExceptionHandler((failure, unused, parsed) -> report(failure, console));
        try {
            return command.execute(arguments);
        } finally {
            camel.join().stop();
        }
    }

    private static int report(Exception failure, Console console) throws Exception {
        if (failure instanceof Stop stop) {
            console.say(stop.text());
            return stop.exitCode();
        }
        if (failure instanceof LoadException wrong) {
            console.say(String.valueOf(wrong.getMessage()));
            return Stop.WRONG_CALL;
        }
        throw failure;
    }
}
