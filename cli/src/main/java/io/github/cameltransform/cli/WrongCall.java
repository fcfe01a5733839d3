package io.github.cameltransform.cli;

import io.github.cameltransform.expression.NearNames;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says in two lines what is wrong with a call's arguments. */
final class WrongCall {
    private WrongCall() {}

    static String explain(ParameterException wrong, String[] arguments) {
        CommandSpec command = wrong.getCommandLine().getCommandSpec();
        String cause = String.valueOf(wrong.getMessage());
        if (wrong instanceof UnmatchedArgumentException extra
                && !extra.getUnmatched().isEmpty()) {
            String first = extra.getUnmatched().get(0);
            if (command.parent() == null && !first.startsWith("-")) {
                return unknownCommand(first);
            }
            // To eval, an unknown option is the expression, and only what follows it is left over.
            Stream<String> suspects = command.parser().unmatchedOptionsArePositionalParams()
                    ? Stream.of(arguments).filter(argument -> argument.startsWith("--"))
                    : Stream.of(first);
            cause = suspects.map(argument -> argument.replaceFirst("(?s)=.*", ""))
                    .filter(name -> name.matches("--?\\p{L}[\\p{L}-]*")
                            && !command.optionsMap().containsKey(name))
                    .findFirst()
                    .map(name -> "unknown option " + name
                            + suggestion(name, command.optionsMap().keySet()))
                    .orElse(cause);
        }
        return cause + "\n" + command.qualifiedName() + " --help lists the "
                + (command.parent() == null ? "commands" : "options");
    }

    static String unknownCommand(String name) {
        return "unknown command " + name + suggestion(name, Commands.NAMES) + "\nthe commands are "
                + String.join(", ", Commands.NAMES);
    }

    /** The near name, or else the shortest that starts so. Dashes at the start do not count. */
    private static String suggestion(String written, Collection<String> known) {
        Map<String, String> byWord = new LinkedHashMap<>();
        known.stream().sorted(Comparator.comparingInt(String::length)).forEach(name -> byWord.put(word(name), name));
        String near = NearNames.find(word(written), byWord.keySet());
        return Stream.concat(
                        Stream.ofNullable(near),
                        byWord.keySet().stream().filter(word -> word.startsWith(word(written))))
                .findFirst()
                .map(word -> "; did you mean " + byWord.get(word) + "?")
                .orElse("");
    }

    private static String word(String name) {
        return name.replaceFirst("^-+", "");
    }
}
