package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.settings.Secrets;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest extends CommandTestSupport {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");

    private static CommandLine model() {
        return new Commands(new Console(null, null, null, ""), null, new Secrets()).all();
    }

    static List<String> commands() {
        return Commands.NAMES;
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandHasExamplesThatParse(String name) {
        Result help = command("", name, "--help");
        assertThat(help.output()).startsWith("Usage: camel-transform " + name).contains("\nExample");
        assertThat(command("", "help", name)).isEqualTo(help).isEqualTo(new Result(0, help.output(), ""));
        String[] footer = model().getSubcommands()
                .get(name)
                .getCommandSpec()
                .usageMessage()
                .footer();
        List<String> examples = String.join("\n", footer)
                .replace("%n", "\n")
                .lines()
                .filter(line -> line.contains("camel-transform " + name))
                .toList();
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            // Whole, so that it can be copied.
            assertThat(help.output()).contains(example + "\n");
            String[] arguments = WORD.matcher(example.substring(example.indexOf("camel-transform ")))
                    .results()
                    .skip(1)
                    .takeWhile(word -> !word.group().matches("[|>].*"))
                    .map(word -> requireNonNullElse(word.group(1), requireNonNullElse(word.group(2), word.group())))
                    .toArray(String[]::new);
            assertThat(model().parseArgs(arguments).subcommand().commandSpec().name())
                    .isEqualTo(name);
        }
    }

    @Test
    void noArgumentsGiveTheUsage() {
        String usage = command("", "--help").output();
        assertThat(usage).contains(Commands.NAMES);
        assertThat(command("")).isEqualTo(new Result(2, "", usage));
        assertThat(command("", "help")).isEqualTo(new Result(0, usage, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            rnu p.yaml --input a         ~ unknown command rnu; did you mean run?
            func                         ~ unknown command func; did you mean functions?
            p.yaml                       ~ unknown command p.yaml
            help shema                   ~ unknown command shema; did you mean schema?
            --verison                    ~ unknown option --verison; did you mean --version?
            run p.yaml --inptu=a         ~ unknown option --inptu; did you mean --input?
            run p.yaml -input a          ~ unknown option -input; did you mean --input?
            run p.yaml --out a           ~ unknown option --out; did you mean --output?
            run p.yaml --quickly         ~ unknown option --quickly
            eval --langauge el value     ~ unknown option --langauge; did you mean --language?
            eval                         ~ Missing required parameter: 'EXPRESSION'
            eval 1 --input-format xml    ~ Invalid value for option '--input-format': xml is not one of [jsonl, json, csv, tsv, avro]
            """)
    void aWrongCallGetsTwoLines(String line, String cause) {
        Result result = command("", line.split(" "));
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.messages()).startsWith(cause + "\n").hasLineCount(2);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',  TERM=xterm,               false, false
            1,   TERM=xterm,               true,  false
            2,   TERM=xterm,               false, true
            12,  NO_COLOR=1,               false, false
            12,  NO_COLOR=,                true,  true
            12,  TERM=dumb,                false, false
            '',  FORCE_COLOR=1 TERM=dumb,  true,  true
            '',  FORCE_COLOR=,             false, false
            12,  FORCE_COLOR=0,            false, false
            12,  FORCE_COLOR=1 NO_COLOR=1, false, false
            """)
    void colourFollowsOneRuleForEachStream(String terminals, String variables, boolean output, boolean messages) {
        Map<String, String> environment = Stream.of(variables.split(" "))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        for (String line : List.of("--help", "run --help", "help run", "functions upper")) {
            assertThat(commandOn(terminals, environment, "", line.split(" "))
                            .output()
                            .contains("\033"))
                    .as(line)
                    .isEqualTo(output);
        }
        assertThat(commandOn(terminals, environment, "").messages().contains("\033"))
                .isEqualTo(messages);
        assertThat(commandOn(terminals, environment, "1", "eval", "value")
                        .messages()
                        .contains("\033"))
                .isEqualTo(messages && terminals.contains("2"));
    }

    @Test
    void completionTakesTheNameOfAShell() {
        assertThat(command("", "completion", "zsh")).isEqualTo(command("", "completion"));
        assertThat(command("", "completion", "fish"))
                .isEqualTo(new Result(2, "", "there is no completion for fish, only for bash and zsh\n"));
    }

    @Test
    void coloursAddNothingElse() {
        assertThat(coloured("", "functions").output().replaceAll("\033\\[\\d+m", ""))
                .isEqualTo(command("", "functions").output());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            pre                                 ~ preview
            run --unt                           ~ --until-end
            eval --language s                   ~ spark-sql simple settings
            functions --language s              ~ spark-sql settings
            functions uppe                      ~ upper uppercase
            run --input-format js               ~ jsonl json
            run --output-format js              ~ jsonl
            run --compression g                 ~ gzip
            run my                              ~ my orders.yaml
            run p.yaml --input o                ~ orders.jsonl
            run --state o                       ~ orders.jsonl
            help sc                               ~ schema
            """)
    void bashCompletes(String typed, String offered) throws Exception {
        file("my orders.yaml", "");
        file("orders.jsonl", "");
        file("script", command("", "completion").output() + """
                COMP_LINE="camel-transform $1"
                read -ra COMP_WORDS <<< "$COMP_LINE"
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                $(complete -p camel-transform | sed 's/.*-F \\([^ ]*\\).*/\\1/')
                echo "${COMPREPLY[@]}"
                """);
        // Outside a terminal, compopt complains.
        Process bash = new ProcessBuilder("bash", "script", typed)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8)).isEqualTo(offered + "\n");
    }
}
