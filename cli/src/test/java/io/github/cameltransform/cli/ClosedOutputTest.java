package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ClosedOutputTest extends CommandTestSupport {
    private static final String RECORD = "{\"n\":1}\n";

    private static OutputStream unread() throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        return Channels.newOutputStream(pipe.sink());
    }

    private static InputStream endless() {
        return new InputStream() {
            private long position;

            @Override
            public int read() {
                return RECORD.charAt((int) (position++ % RECORD.length()));
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return super.read(buffer, offset, Math.min(length, 1024));
            }
        };
    }

    private static Result into(OutputStream output, InputStream input, String... arguments) throws IOException {
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        try (output) {
            int exit = CamelTransform.run(
                    arguments, new Console(input, output, new PrintStream(messages, true, UTF_8), ""));
            return new Result(exit, "", messages.toString(UTF_8));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--help",
                "--version",
                "run --help",
                "help run",
                "functions",
                "schema",
                "completion",
                "eval value",
                "eval value --output-format csv",
                "eval --language settings a"
            })
    @EnabledOnOs(OS.LINUX)
    void itIsQuietWhileAFullDiskIsAnError(String line) throws IOException {
        assertThat(into(unread(), endless(), line.split(" "))).isEqualTo(new Result(0, "", ""));
        Result full = into(new FileOutputStream("/dev/full"), endless(), line.split(" "));
        assertThat(full.exit()).isEqualTo(1);
        assertThat(full.messages()).startsWith("cannot write standard output: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: deduplicate, configuration: {fields: [n]}}",
                "{type: aggregate, configuration: {size: 2, fields: [{name: n, function: count}]}}"
            })
    void keyedStepsEndOnEndlessInput(String step) throws IOException {
        assertThat(into(unread(), endless(), "run", file("p.yaml", "- " + step)))
                .isEqualTo(new Result(0, "", ""));
    }

    @ParameterizedTest
    @CsvSource({"jsonl, true", "jsonl, false", "avro, true", "avro, false"})
    void stateIsSavedOnlyForResultsThatWereWritten(String format, boolean fromFile) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                "run",
                file("p.yaml", "[{type: deduplicate, configuration: {fields: [n]}}]"),
                "--state",
                path("state"),
                "--output-format",
                format));
        if (fromFile) {
            line.addAll(List.of("--input", file("in.jsonl", RECORD)));
        }
        String[] arguments = line.toArray(String[]::new);
        assertThat(into(unread(), new ByteArrayInputStream(RECORD.getBytes(UTF_8)), arguments))
                .isEqualTo(new Result(0, "", ""));
        assertThat(command(RECORD, arguments).messages()).contains("written 1");
        assertThat(command(RECORD, arguments).messages()).contains("filtered 1");
    }
}
