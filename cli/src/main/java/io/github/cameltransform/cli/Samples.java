package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.format.Block;
import io.github.cameltransform.format.InputException;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.workbench.Entrance;
import io.github.cameltransform.workbench.Trial;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives the records of files to a trial. */
final class Samples {
    /** A join's right input is read further than the left one, or few pairs would be found. */
    static final long MOST_RIGHT = 10_000;

    private final SampleOptions options;
    private final Console console;

    Samples(SampleOptions options, Console console) {
        this.options = options;
        this.console = console;
    }

    /** The entrances that records from outside come to. Right inputs are first, as in a run on files. */
    static List<Entrance> outer(Trial trial) {
        return trial.entrances().stream()
                .filter(entrance ->
                        !entrance.fed() || entrance.equals(trial.entrances().get(0)))
                .sorted(Comparator.comparing(entrance -> !entrance.right()))
                .toList();
    }

    /** Gives so many records of each input, at most. The first input is --input, its topic's file, or else standard input. */
    void feed(Trial trial, long most) {
        if (options.topics != null && !Files.isDirectory(options.topics)) {
            throw new Stop(Stop.WRONG_CALL, "--topics takes a folder, and " + options.topics + " is none");
        }
        for (Entrance entrance : outer(trial)) {
            boolean first = entrance.equals(trial.entrances().get(0));
            long limit = entrance.right() ? Math.max(most, MOST_RIGHT) : most;
            Path file = options.topics == null || entrance.topic() == null
                    ? null
                    : options.topics.resolve(entrance.topic() + ".jsonl");
            if (entrance.values() != null) {
                feedValues(trial, entrance, limit);
            } else if (first && (options.input != null || file == null)) {
                feedFile(trial, entrance, limit);
            } else if (file != null && (first || Files.exists(file))) {
                feed(
                        trial,
                        entrance,
                        Input.ofTopic(file, 0, entrance.rows()),
                        limit,
                        stored -> read(stored, entrance)
                                .withTopicName(entrance.topic())
                                .withDestinationTopic(null));
            } else if (entrance.right()) {
                console.say("no records for the topic " + entrance.topic()
                        + (file == null ? ": give --topics DIR" : ": there is no " + file));
            }
        }
    }

    /** Gives the records of --input, or of standard input. */
    void feedFile(Trial trial, Entrance entrance, long most) {
        feed(
                trial,
                entrance,
                Input.ofFile(options.input, entrance.rows(), options.formats, options.envelope, console),
                most,
                stored -> read(stored, entrance));
    }

    /** Gives the records that are written in the pipeline itself. */
    static void feedValues(Trial trial, Entrance entrance, long most) {
        Input input = Input.ofValues(
                String.valueOf(entrance.flow().input()), requireNonNull(entrance.values()), entrance.rows());
        feed(trial, entrance, input, most, stored -> LineFormat.VALUE.read(stored, null));
    }

    private TransformRecord read(@Nullable Object stored, Entrance entrance) {
        return (options.envelope ? LineFormat.ENVELOPE : LineFormat.VALUE).read(stored, entrance.topic());
    }

    private static void feed(
            Trial trial,
            Entrance entrance,
            Input input,
            long most,
            Function<@Nullable Object, TransformRecord> reading) {
        Block block = new Block();
        long left = most;
        try (input) {
            while (left > 0 && input.reader().fill(block)) {
                for (int index = 0; index < block.count() && left > 0; index++) {
                    int current = index;
                    left -= trial.give(
                            entrance,
                            input.name() + ":" + block.line(index),
                            input.rows(),
                            left,
                            () -> reading.apply(block.parse(current)));
                }
            }
        } catch (InputException unreadable) {
            throw input.stop(unreadable);
        }
    }
}
