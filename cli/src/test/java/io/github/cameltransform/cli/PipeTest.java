package io.github.cameltransform.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipe.PipePipeline;
import io.github.cameltransform.route.CamelFacilities;
import io.github.cameltransform.settings.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipeTest extends CommandTestSupport {
    private static final String BOOKS = """
            {"id":1,"title":"Der Fluß","price":19.90,"tags":["old","RARE"],"first name":"Ada"}
            {"id":2,"title":"ΟΔΟΣ","price":5,"tags":[],"extra":"{\\"admin\\":true}"}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            grep 19.90 | cut price                                        ¦ {"price":19.90}
            grep rare | cut .tags[1]                                      ¦ {"tags":["RARE"]}
            grep οδος | cut id                                            ¦ {"id":2}
            grep -v title | grep -v '":' | cut id                         ¦ {"id":1}
            grep [.price==19.9&&.id>-1] [ .tags[0] ~= OL ] der|cut id     ¦ {"id":1}
            grep [ .id == 1 || .id == 2 && .price < 0 ] | cut id          ¦ {"id":1}
            grep [ '.first name' == Ada ] | cut 'first name'              ¦ {"first name":"Ada"}
            let yes = true; let t = 'x'; grep -v [ .id == $yes ] | wc -b .none | grep -kv $t ¦ {"value":{"count":2}}
            grep [.id==2] | enrich {b->echo $b.extra} | cut admin         ¦ {"admin":true}
            grep [.id==1] | enrich { b -> echo '{"n":1}' '{"n":2}' | grep [.n > $b.id] } | cut n ¦ {"n":2}
            grep [.id==1] | enrich { b -> echo '{"n":1}' | grep nothing } | cut id n ¦ {"id":1}
            grep [.id==1] | enrich { b -> echo '{"n":7}' | enrich { c -> echo "{\\"m\\": [#{$b.price}, #{$c.n}, #{$b.no}]}" } } | cut m ¦ {"m":[19.90, 7, null]}
            echo '{"a":{"x":1,"y":2}}' | enrich { b -> echo '{"a":{"y":3,"z":4}}' } ¦ {"a":{"x":1,"y":3,"z":4}}
            let n = 007; echo "#{$n}\\d"                                  ¦ "007\\\\d"
            """)
    void runs(String pipe, String expected) {
        Result result = pipe(pipe, BOOKS);
        assertThat(result.output()).as(result.messages()).isEqualTo(expected + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            grpe x                               ¦ 1:1: unknown command grpe            ¦ did you mean grep?
            grep [ .a = 1 ]                      ¦ 1:11: unexpected =                   ¦ did you mean ==?
            grep [ a == 1 ]                      ¦ 1:8: a test starts with a field      ¦ did you mean .a?
            grep [ .a == .b ]                    ¦ 1:14: a field is compared with a value ¦ put text in quotes
            grep .a == 1                         ¦ 1:9: unexpected ==                   ¦ goes in brackets
            grep 'salt                           ¦ 1:6: unexpected '                    ¦ close the quotes
            grep “salt”                          ¦ 1:6: unexpected “                    ¦ straight quotes
            grep --invert-mach x                 ¦ 1:6: grep has no flag                ¦ did you mean --invert-match?
            grep -ki x                           ¦ 1:6: grep has no flag -ki            ¦ grep [-kv]
            grep salt road                       ¦ 1:11: grep has too many arguments    ¦ in quotes
            grep x |                             ¦ 1:9: the pipe ends too early         ¦ a command must follow
            grep x # why                         ¦ 1:8: unexpected #                    ¦ no comments
            cat books                            ¦ 1:5: this is not the path of a topic ¦ /dev/kafka/local/books
            cat /dev/kafka/a/x > /dev/kafka/b/y  ¦ 1:22: a pipe works on one cluster    ¦ ^
            cat /dev/kafka/a/x > /dev/kafka/a/x  ¦ 1:22: the statement would read its own ¦ ^
            cat /dev/kafka/a/..                  ¦ 1:5: this is neither a topic name    ¦ ^
            grep x; cut a                        ¦ 1:9: only the first statement        ¦ cat PATH
            let limit = 1; grep $limt            ¦ 1:21: $limt is not defined           ¦ did you mean limit?
            let a = 1; echo x$a                  ¦ 1:18: this touches the word before   ¦ a space
            echo "#{$a b}"                       ¦ 1:7: this is not a variable          ¦ #{$name}
            cat | wc -b                          ¦ 1:10: -b needs a value               ¦ ^
            cat | each { b -> echo x } > /dev/kafka/a/x ¦ 1:7: each must be last        ¦ enrich does
            cat | enrich { b -> cut a }          ¦ 1:21: a block starts with http or echo ¦ ^
            cat | enrich { b -> echo "{a: #{$b}}" } ¦ 1:26: this is not JSON            ¦ double quotes
            cat | each { b -> http post http://localhost/ } ¦ 1:19: post needs a body   ¦ after the URL
            cat | each { b -> http pots http://localhost/ $b } ¦ 1:24: unknown method pots ¦ did you mean post?
            cat | each { b -> http "http://#{$b.host}/" } ¦ 1:34: a record cannot choose the server ¦ ^^^^^^^
            cat | each { b -> http "http://localhost#{$b.path}" } ¦ 1:43: a record cannot choose the server ¦ put a /
            cat | each { b -> http $b.url }      ¦ 1:24: a record cannot choose the server ¦ ^
            cat | each { b -> http "http://localhost/?a=1&#{$b}" } ¦ 1:49: a value stands where the name ¦ name=
            cat | each { b -> http -H 'Host: x' http://localhost/ } ¦ 1:27: the header Host belongs ¦ ^
            cat | join /dev/kafka/a/x            ¦ 1:12: a join reads two topics        ¦ --topics DIR
            """)
    void explainsAFault(String pipe, String message, String hint) {
        Result result = pipe(pipe, BOOKS);
        assertThat(result.messages()).startsWith("pipe:" + message).contains(hint);
        assertThat(result.messages().lines()).hasSize(3);
        assertThat(result.exit()).isEqualTo(2);
    }

    @Test
    void reportsAllFaultsOfAFileWithACaret() throws IOException {
        String file = file(
                "long.pipe", "\uFEFFcat /dev/kafka/local/books\r\n  | grep [ .pages > many ] |\r\n  cutt .title\r\n");
        assertThat(command("", "run", file).messages()).isEqualTo("""
                long.pipe:2:21: >, >=, < and <= need a number [bad-argument]
                  2 |   | grep [ .pages > many ] |
                    |                     ^^^^ write one without quotes, such as 300 or -1.5
                long.pipe:3:3: unknown command cutt [unknown-command]
                  3 |   cutt .title
                    |   ^^^^ did you mean cut?
                """);
    }

    @Test
    void aParameterIsAVariableAndWinsOverLet() {
        assertThat(pipe(
                                "let least = 100; grep [ .price > $least ] | cut $field",
                                BOOKS,
                                "--param",
                                "least=6",
                                "--param",
                                "field=id")
                        .output())
                .isEqualTo("{\"id\":1}\n");
        assertThat(pipe("let v = '1'; echo \"{\\\"v\\\":#{$v}}\"", "", "--param", "v=1.10")
                        .output())
                .isEqualTo("{\"v\":\"1.10\"}\n");
        assertThat(pipe("let least = 1; cut id", BOOKS, "--param", "laest=6").messages())
                .contains("the pipeline has no parameter laest");
    }

    @Test
    void aFaultShowsNoSecret() {
        Result result = pipe(
                "let token = 'hunter2'; let t = opensesame; cat | each { b -> http -H X-Api-Key:abcdefgh"
                        + " -H \"Cookie: a=#{$t}\" 'ftp://x?api_key=swordfish' } ",
                "");
        assertThat(result.messages())
                .contains("a URL starts with http")
                .doesNotContain("hunter2", "opensesame", "abcdefgh", "swordfish");
        assertThat(pipe("http -H 'Authorization: Bearer abcdefgh", "").messages())
                .contains("unexpected '")
                .doesNotContain("abcdefgh");
        assertThat(pipe("echo a > \"/dev/kafka/c/#{$token}\"", "", "--param", "token=abcdefgh")
                        .messages())
                .contains("[misplaced-secret]")
                .doesNotContain("abcdefgh");
    }

    @Test
    void aValueInOtherTextNeverBecomesAnObject() {
        assertThat(pipe("grep [.id==2] | enrich { b -> echo \"#{$b.extra} \" }", BOOKS)
                        .messages())
                .contains("the result is text of 15 characters, and only a JSON object can be merged [bad-reply]");
    }

    @Test
    void statementsFeedEachOtherThroughTopics() throws IOException {
        Result result = pipe("""
                echo '{"n":1}' > /dev/kafka/local/a
                echo '{"n":2}' text >> /dev/kafka/local/a
                grep [.n > 0] /dev/kafka/local/a; echo done
                """, "", "--topics", folder.toString());
        assertThat(result.output()).as(result.messages()).isEqualTo("{\"n\":1}\n{\"n\":2}\n\"done\"\n");
        assertThat(folder.resolve("a.jsonl")).hasContent("{\"n\":1}\n{\"n\":2}\n\"text\"");
    }

    @Test
    void eachWritesNothingAndABrokenLineFails() {
        assertThat(pipe("each { b -> echo $b.id }", BOOKS))
                .isEqualTo(new Result(0, "", "read 2, written 2, filtered 0, failed 0\n"));
        assertThat(pipe("grep -v x", BOOKS + "{\"id\":\n").messages())
                .startsWith("standard input:3: ")
                .contains("[broken-json]");
    }

    @Test
    void noTextEndsInAStackTrace() throws Exception {
        List<String> tokens = List.of(
                "cat",
                "grep",
                "cut",
                "wc",
                "join",
                "echo",
                "enrich",
                "each",
                "let",
                "|",
                "|",
                "[",
                "]",
                "{",
                "}",
                "(",
                ")",
                "->",
                "b",
                "$b",
                "$b.a",
                ".a",
                ".",
                "==",
                ">",
                "&&",
                "=",
                ";",
                "\n",
                "-b",
                "-kv",
                "1",
                "''",
                "\"#{$b}\"",
                "\"",
                "😀",
                "/dev/kafka/c/t",
                "{ b -> echo",
                "[ .a ==");
        Random random = new Random(6);
        try (CamelContext context = new DefaultCamelContext()) {
            context.start();
            int loaded = 0;
            for (int round = 0; round < 20_000; round++) {
                String text = tokens.get(random.nextInt(9)) + " "
                        + random.ints(random.nextInt(7), 0, tokens.size())
                                .mapToObj(tokens::get)
                                .collect(Collectors.joining(" "));
                try {
                    PipePipeline.load(
                            new SourceFile("pipe", text),
                            "pipe",
                            new SettingOptions(new Secrets()).load(context, folder),
                            new CamelFacilities(context, ""));
                    loaded++;
                } catch (LoadException wrong) {
                    assertThat(wrong.getMessage()).as(text).startsWith("pipe:").contains("^");
                }
            }
            assertThat(loaded).isGreaterThan(500);
        }
    }

    @Test
    void aLineBreakInABlockDoesNotJoinTwoCommands() {
        assertThat(pipe("cat | enrich { b ->\n echo '{\"a\":1}'\n | cut a\n}\n| cut a", "{}")
                        .output())
                .isEqualTo("{\"a\":1}\n");
        assertThat(pipe("each { b ->\n echo a\n echo b\n}", "{}").messages())
                .startsWith("pipe:2:8: unexpected end of the line")
                .contains("put a | between commands");
    }

    @Test
    void countsPutEnvelopesOnlyWhereTheyGo() throws IOException {
        file("a.jsonl", "{\"n\":1}\n");
        pipe(
                "cat /dev/kafka/c/a | wc -b n > /dev/kafka/c/b; cat /dev/kafka/c/b > /dev/kafka/c/c; cat /dev/kafka/c/a > /dev/kafka/c/d",
                "",
                "--topics",
                folder.toString());
        assertThat(folder.resolve("c.jsonl")).hasContent("{\"key\":1,\"value\":{\"count\":1},\"topicName\":\"b\"}");
        assertThat(folder.resolve("d.jsonl")).hasContent("{\"n\":1}");
    }

    @Test
    void aCountThatFailsKeepsItsGroup() throws IOException {
        String pipe = "wc -b id | enrich { c -> echo text }";
        assertThat(pipe(pipe, BOOKS).messages()).contains("a released group: step \"enrich-2\"", "failed 1");
        pipe(pipe, BOOKS, "--errors", path("errors.jsonl"));
        assertThat(Files.readAllLines(folder.resolve("errors.jsonl")).get(1))
                .contains("\"key\":2,", "\"record\":{\"count\":1}");
    }
}
