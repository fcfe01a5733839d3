package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.settings.SecretNames;
import io.github.cameltransform.settings.Secrets;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)(?:--[\\w-]+=)?([\\w.-]+)=(?!=)(.*)");

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private CamelTransform() {}

    public static void main(String[] arguments) {
        // It would warn of a value with one quote in it, and show a part of what may be a secret.
        CommandLine.tracer().setLevel(CommandLine.TraceLevel.OFF);
        Secrets secrets = new Secrets();
        // The log goes there, with that of Camel and its components.
        System.setErr(new MaskingStream(System.err, secrets));
        System.exit(run(arguments, Console.ofProcess(), secrets));
    }

    static int run(String[] arguments, Console console) {
        return run(arguments, console, new Secrets());
    }

    private static int run(String[] arguments, Console unmasked, Secrets secrets) {
        // Starting Camel and reading the arguments take about as long, so they share the cores.
        CompletableFuture<CamelContext> camel = CompletableFuture.supplyAsync(FlowPass::startCamel);
        noteSecrets(arguments, secrets);
        MaskingStream messages = new MaskingStream(unmasked.messages(), secrets);
        Console console = new Console(unmasked.input(), unmasked.output(), messages, unmasked.terminals());
        CommandLine command = new CommandLine(new CamelTransform())
                .addSubcommand(new RunCommand(console, camel::join, secrets))
                // An expression may start with a minus sign.
                .addSubcommand(new CommandLine(new EvalCommand(console, camel::join, secrets))
                        .setUnmatchedOptionsArePositionalParams(true))
                .addSubcommand(new CheckCommand(console, camel::join, secrets))
                .addSubcommand(new PreviewCommand(console, camel::join, secrets))
                .addSubcommand(new TestCommand(console, camel::join, secrets))
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(console.output(), true, UTF_8))
                .setErr(messages.asWriter())
                .setExecutionExceptionHandler((failure, unused, parsed) -> report(failure, console));
        CommandLine.IParameterExceptionHandler usual = command.getParameterExceptionHandler();
        command.setParameterExceptionHandler((wrong, given) -> {
            noteMistypedSecrets(given, secrets);
            return usual.handleParseException(wrong, given);
        });
        try {
            return command.execute(arguments);
        } finally {
            camel.join().stop();
        }
    }

    /** Before the arguments are parsed, as a mistyped option would have them quoted. */
    private static void noteSecrets(String[] arguments, Secrets secrets) {
        for (String argument : arguments) {
            Matcher assignment = ASSIGNMENT.matcher(argument);
            if (assignment.matches() && SecretNames.isSecret(assignment.group(1))) {
                secrets.add(assignment.group(2));
            }
        }
    }

    /** In a call that is wrong, a secret may follow its name in any way: after a colon, or as several words. */
    private static void noteMistypedSecrets(String[] arguments, Secrets secrets) {
        boolean afterSecret = false;
        for (String argument : arguments) {
            String[] parts = argument.split("[=:]", 2);
            boolean isSecret = SecretNames.isSecret(parts[0]);
            afterSecret &= !argument.startsWith("-");
            if (afterSecret || (isSecret && parts.length > 1)) {
                secrets.add(afterSecret ? argument : parts[1]);
            }
            afterSecret |= isSecret;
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
