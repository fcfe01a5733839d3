package io.github.cameltransform.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.FunctionLibrary;
import io.github.cameltransform.reference.FunctionIndex;
import io.github.cameltransform.reference.FunctionText;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class FunctionsCommandTest extends CommandTestSupport {
    /** Listed as a service. */
    public static final class ShopFunctions implements FunctionLibrary {
        @Fn(
                doc = "The `price` with\n[tax](https://example.com). It is not rounded.",
                examples = @Example(expression = "fn:gross(4)", result = "5.0"))
        public double gross(double net) {
            return net * 1.25;
        }
    }

    private Result functions(String line) {
        return command("", ("functions " + line).split(" "));
    }

    @Test
    void describesAFunctionInEachLanguageThatHasIt() {
        assertThat(functions("concat").output())
                .containsSubsequence(
                        "fn:concat(parts...)  [el, settings]\n",
                        "    fn:concat('order-', 17, null)  is  \"order-17\"\n",
                        "\nconcat(parts...)  [spark-sql]\n",
                        "\nstr:concat(first, second)  [settings]\n",
                        "\nSee also fn:concat3, concat_ws");
        assertThat(functions("concat --language settings").output())
                .contains("fn:concat(", "str:concat(")
                .doesNotContain("spark-sql");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            uppercase, fn:uppercase(text)
            fn:uppercase, fn:uppercase(text)
            fn:upperCase(value.a), fn:uppercase(text)
            str:toUpper, str:toUpper(text)
            UPPER, upper(text)
            ucase, upper(text)
            str:, settings: Str
            ppercas, 'el, settings: Text'
            cast, spark-sql: Cast
            """)
    void finds(String name, String start) {
        assertThat(functions(name).output()).startsWith(start);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            upercase                    ~ unknown function upercase; did you mean fn:uppercase?
            str:toUper                  ~ did you mean str:toUpper?
            str:uppercase               ~ did you mean fn:uppercase?
            nvl2 --language el          ~ spark-sql has it
            --language js               ~ --language must be one of: el, spark-sql, settings
            """)
    void explainsAMiss(String line, String message) {
        Result result = functions(line);
        assertThat(result).isEqualTo(new Result(2, "", result.messages()));
        assertThat(result.messages()).contains(message);
    }

    @Test
    void showsTheUsersOwn() {
        assertThat(functions("gross").output()).isEqualTo("""
                fn:gross(net)  [el, settings]
                  The price with tax. It is not rounded.
                    fn:gross(4)  is  5.0
                """);
        assertThat(functions("").output()).containsPattern("el, settings: Shop\n  fn:gross +The price with tax.\n");
    }

    /** Each language's own tests run them. */
    @Test
    void everyFunctionHasALineAndAnExampleThatCallsIt() {
        List<FunctionIndex.Listing> all = FunctionIndex.load().all();
        assertThat(functions("").output().lines().filter(line -> line.startsWith("  ")))
                .hasSameSizeAs(all)
                .noneMatch(line -> line.contains("`"));
        assertThat(all)
                .map(FunctionIndex.Listing::function)
                .hasSizeGreaterThan(300)
                .allSatisfy(function -> {
                    assertThat(function.declaration().doc()).as(function.name()).isNotBlank();
                    assertThat(function.declaration().examples())
                            .as(function.name())
                            .anyMatch(example -> function.names().stream()
                                    .anyMatch(name -> Pattern.compile("(?i)\\b" + name + "\\b")
                                            .matcher(example.expression())
                                            .find()));
                });
        assertThat(new FunctionText(false).describe(all, List.of())).doesNotContain("`", "](");
    }
}
