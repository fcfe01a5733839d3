package io.github.cameltransform.cli;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.settings.SecretNames;
import io.github.cameltransform.settings.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command's entry point. Data goes to standard output, and all else to standard error. */
@Command(
        name = "camel-transform",
        description = "Transforms streams of JSON records with Apache Camel.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Versions.class,
        commandListHeading = "%nCommands:%n",
        footer = "%nExample:%n  camel-transform run orders.transform.yaml --input orders.jsonl",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:done", "1:a record, an endpoint or a test failed", "2:the pipeline or the call is wrong"})
public final class CamelTransform {
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)(?:--[\\w-]+=)?([\\w.-]+)=(?!=)(.*)");

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @CommandLine.Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Shows the versions of camel-transform, Camel and Java.")
    boolean version;

    CamelTransform() {}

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
        try (CamelStart camel = new CamelStart()) {
            List<String> words = List.of(arguments);
            if (!words.isEmpty()
                    && Commands.WITH_CAMEL.contains(words.get(0))
                    && !words.contains("--help")
                    && !words.contains("-h")) {
                // Starting Camel and reading the arguments take about as long, so they share the cores.
                var _ = camel.begin();
            }
            noteSecrets(arguments, secrets);
            MaskingStream messages = new MaskingStream(unmasked.messages(), secrets);
            Console console = unmasked.withMessages(messages);
            CommandLine command = new Commands(console, camel, secrets).forCall(arguments);
            if (words.isEmpty()) {
                messages.print(command.getUsageMessage(
                        console.isColoured(2) ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF));
                return Stop.WRONG_CALL;
            }
            // A PrintWriter would hide that the output is full.
            StringWriter help = new StringWriter();
            int exitCode = command.setOut(new PrintWriter(help))
                    .setErr(messages.asWriter())
                    .setExecutionExceptionHandler((failure, _, parsed) -> report(failure, console))
                    .setParameterExceptionHandler((wrong, given) -> {
                        noteMistypedSecrets(given, secrets);
                        console.say(WrongCall.explain(wrong, given));
                        return Stop.WRONG_CALL;
                    })
                    .execute(arguments);
            try {
                console.print(help.toString());
                return exitCode;
            } catch (Stop stop) {
                return report(stop, console);
            }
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

    private static int report(Stop stop, Console console) {
        console.say(stop.text());
        return stop.exitCode();
    }

    private static int report(Exception failure, Console console) throws Exception {
        if (failure instanceof Stop stop) {
            return report(stop, console);
        }
        if (failure instanceof LoadException wrong) {
            console.say(String.valueOf(wrong.getMessage()));
            return Stop.WRONG_CALL;
        }
        throw failure;
    }
}
