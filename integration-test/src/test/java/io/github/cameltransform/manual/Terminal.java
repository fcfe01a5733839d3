package io.github.cameltransform.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs what a page has its reader type, in a folder, with the built command and with no way to reach a host. */
record Terminal(Path folder) {
    static final Path COMMAND = Shell.PROJECT.resolve("cli/target/camel-transform/bin/camel-transform");

    /** Nothing else is on the path. */
    private static final String TOOLS = "cat cp cut grep gzip head ls mkdir sed sort tail tr wc";

    private static final String SET_UP = """
            exec 2>&1
            export START="$PWD" HOME="$PWD/../home" ALL_TOOLS="$PATH"
            mkdir -p "$HOME/bin"
            for tool in %s; do ln -sf "$(command -v $tool)" "$HOME/bin"; done
            : >"$HOME/hosts"
            cat >"$HOME/bin/camel-transform" <<'END'
            #!/bin/sh
            PATH=$ALL_TOOLS JAVA_OPTS="$JAVA_OPTS -Djdk.net.hosts.file=$HOME/hosts -XX:TieredStopAtLevel=1" exec %s "$@"
            END
            chmod +x "$HOME/bin/camel-transform"
            PATH=$HOME/bin
            unset NO_COLOR FORCE_COLOR
            source() { PATH=$ALL_TOOLS bash -c 'source "$0"' "$1"; }
            trap 'PATH=$ALL_TOOLS; rm -rf "$HOME/bin" "$START/examples"' EXIT
            """.formatted(TOOLS, quoted(COMMAND.toString()));

    private static final Pattern TYPED = Pattern.compile("(?m)^\\$ ((?:.*[\\\\|]\n)*.*)");
    private static final Pattern KAFKA_OPTION =
            Pattern.compile(" (--(kafka(-config|-option)?|engine)[ =]\\S+|--until-end)");

    /** With its empty hosts file, the command can resolve no name. An address and localhost need no resolving. */
    static void refuseAddresses(String text) {
        assertThat(text)
                .as("a snippet that is run may name no host by its address")
                .doesNotContainPattern("(?i)(://(\\S*@)?|brokers=)([\\d\\[]|localhost)");
    }

    /** Each line with a dollar sign is run, and all that it prints must follow it. */
    void checkTranscript(Snippet console) throws Exception {
        assertThat(console.text()).as("a console block").startsWith("$ ").doesNotContainPattern(KAFKA_OPTION);
        String script = TYPED.matcher(console.text())
                .results()
                // The status is handed on, for `echo $?`.
                .map(typed -> "status=$?; printf '%%s\\n' %s; (exit $status)\n%s\n"
                        .formatted(quoted(typed.group()), launched(typed.group(1))))
                .collect(Collectors.joining());
        String printed = run(script).output();
        if (System.getProperty("update.docs") != null && console.page().startsWith(Shell.PROJECT)) {
            Files.writeString(
                    console.page(), Files.readString(console.page()).replace(console.text() + "```", printed + "```"));
        } else {
            assertThat(printed)
                    .as("what is printed; -Dupdate.docs writes it into the page")
                    .isEqualTo(console.text());
        }
    }

    /** The commands must succeed. One for Kafka runs on an empty input in place of its topics. */
    Shell checkCommands(String script) throws Exception {
        return run("set -e\n" + launched(KAFKA_OPTION.matcher(script).replaceAll("")))
                .assertSucceeded();
    }

    private Shell run(String script) throws Exception {
        refuseAddresses(script);
        // A copy, so that what a command writes stays out of the checkout.
        if (script.matches("(?s).*\\bexamples\\b.*")) {
            Folders.copy("examples", folder.resolve("examples"));
        }
        return Shell.run(folder, SET_UP + script);
    }

    private static String launched(String script) {
        return script.replaceAll("(?<![\\w./])\\./camel-transform(?= )", "camel-transform");
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
