package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.format.BlockReader;
import io.github.cameltransform.format.InputException;
import io.github.cameltransform.record.Json;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** An open input, in the format that its name says. */
record Input(String name, InputStream stream, BlockReader reader) implements AutoCloseable {

    static Input open(FilePlan plan, Console console) {
        List<?> values = plan.values();
        if (values == null) {
            return open(plan.input(), 0, console);
        }
        InputStream lines = new ByteArrayInputStream(values.stream()
                .map(Json::text)
                .collect(Collectors.joining("\n"))
                .getBytes(UTF_8));
        return new Input(String.valueOf(plan.flow().input()), lines, BlockReader.ofLines(lines));
    }

    /** Opens a file at a position, or standard input for null. */
    static Input open(@Nullable Path file, long position, Console console) {
        if (file == null) {
            if (console.isTerminal(0)) {
                console.say("Reading a JSON value a line from the keyboard; end with Ctrl-D.");
            }
            return new Input("standard input", InputStream.nullInputStream(), BlockReader.ofLines(console.input()));
        }
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            String reason = Files.isDirectory(file)
                    ? "it is a folder"
                    : Files.exists(file) ? "permission denied" : "no such file";
            throw new Stop(Stop.WRONG_CALL, "cannot read " + file + ": " + reason);
        }
        String name = file.toString().toLowerCase(Locale.ROOT);
        try {
            InputStream stream = Files.newInputStream(file);
            stream = name.endsWith(".gz") ? new GZIPInputStream(stream, 1 << 16) : stream;
            boolean document = name.endsWith(".json") || name.endsWith(".json.gz");
            return new Input(
                    file.toString(),
                    stream,
                    document ? BlockReader.ofDocument(stream) : BlockReader.ofLines(stream, position));
        } catch (EOFException tooShort) {
            throw new Stop(Stop.FAILED, "cannot read " + file + ": it is too short to be compressed data");
        } catch (IOException failure) {
            throw Stop.cannot(Stop.FAILED, "read", file, failure);
        }
    }

    Stop stop(InputException unreadable) {
        return new Stop(Stop.FAILED, name + ":" + unreadable.line() + ": " + unreadable.getMessage());
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException failure) {
            throw Stop.cannot(Stop.FAILED, "close", name, failure);
        }
    }
}
