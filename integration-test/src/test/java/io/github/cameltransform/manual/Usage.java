package io.github.cameltransform.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.Shell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Holds commands and options to the built command's own help. */
final class Usage {
    private static final Pattern CALL =
            Pattern.compile("(?:^|[\\s/(])camel-transform +([^\\s)]+)([^;>]*?)(?= \\| [a-z]|[;>]|$)");
    private static final Pattern OPTION = Pattern.compile("(?<=[\\s\\[|(])--?[a-zA-Z][\\w-]*");
    private static final Map<String, String> HELP = new HashMap<>();

    private Usage() {}

    static void check(String text) throws Exception {
        // What is quoted is an argument, and an indented line goes on from the one before.
        for (String line : text.replaceAll("'[^']*'|\"[^\"]*\"", "TEXT")
                .replaceAll("\\\\?\n +", " ")
                .lines()
                .toList()) {
            for (MatchResult call : CALL.matcher(line).results().toList()) {
                boolean hasCommand = call.group(1).matches("[a-z]+");
                if (hasCommand) {
                    assertThat(help("")).as(line).containsPattern("(?m)^ +" + call.group(1) + " ");
                }
                String help = help(hasCommand ? call.group(1) : "");
                assertThat(options(help)).as(line).containsAll(options(call.group()));
            }
        }
    }

    private static List<String> options(String text) {
        return OPTION.matcher(text).results().map(MatchResult::group).toList();
    }

    private static String help(String command) throws Exception {
        if (!HELP.containsKey(command)) {
            String help = Shell.run(Shell.PROJECT, "'" + Terminal.COMMAND + "' " + command + " --help")
                    .assertSucceeded()
                    .output();
            HELP.put(command, help);
        }
        return HELP.get(command);
    }
}
