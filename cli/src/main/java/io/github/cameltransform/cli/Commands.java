package io.github.cameltransform.cli;

import io.github.cameltransform.settings.Secrets;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Builds picocli's model. That takes time for each command, so a call gets only the one that it names. */
final class Commands {
    static final List<String> NAMES =
            List.of("run", "eval", "check", "preview", "test", "functions", "schema", "completion", "help");

    /** Those that start Camel. */
    static final List<String> WITH_CAMEL = NAMES.subList(0, NAMES.indexOf("functions"));

    private final Console console;
    private final Supplier<CamelContext> camel;
    private final Secrets secrets;

    Commands(Console console, Supplier<CamelContext> camel, Secrets secrets) {
        this.console = console;
        this.camel = camel;
        this.secrets = secrets;
    }

    CommandLine all() {
        return with(NAMES);
    }

    CommandLine forCall(String[] arguments) {
        return arguments.length > 0 && NAMES.contains(arguments[0]) ? with(List.of(arguments[0])) : all();
    }

    private CommandLine with(List<String> names) {
        CommandLine command = new CommandLine(new CamelTransform());
        for (String name : names) {
            command.addSubcommand(create(name));
        }
        command.getSubcommands()
                .values()
                .forEach(each -> each.getCommandSpec().usageMessage().abbreviateSynopsis(true));
        // Picocli would break an example's line, which could then not be copied.
        command.getHelpSectionMap()
                .put(
                        UsageMessageSpec.SECTION_KEY_FOOTER,
                        help -> Stream.of(help.commandSpec().usageMessage().footer())
                                .map(line -> line.formatted() + "\n")
                                .collect(Collectors.joining()));
        return command.setHelpSectionMap(command.getHelpSectionMap())
                .setExpandAtFiles(false)
                .registerConverter(FileFormat.class, FileFormat::named)
                .setColorScheme(Help.defaultColorScheme(console.isColoured() ? Help.Ansi.ON : Help.Ansi.OFF));
    }

    private Object create(String name) {
        return switch (name) {
            case "run" -> new RunCommand(console, camel, secrets);
            // An expression may start with a minus sign.
            case "eval" ->
                new CommandLine(new EvalCommand(console, camel, secrets)).setUnmatchedOptionsArePositionalParams(true);
            case "check" -> new CheckCommand(console, camel, secrets);
            case "preview" -> new PreviewCommand(console, camel, secrets);
            case "test" -> new TestCommand(console, camel, secrets);
            case "functions" -> new FunctionsCommand(console);
            case "schema" -> new SchemaCommand(console);
            case "completion" -> new CompletionCommand(console, this::all);
            case "help" -> new HelpCommand(console, this::all);
            default -> throw new IllegalArgumentException(name);
        };
    }
}
