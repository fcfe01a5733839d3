package io.github.cameltransform.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The command against jq, file to file, by wall time. It needs jq and GNU time. */
final class CommandBenchmark {
    private static final Path FOLDER = Path.of("target/benchmark");
    static final String COMMAND = "../cli/target/camel-transform/bin/camel-transform";

    record Usage(double seconds, long megabytes) {}

    private CommandBenchmark() {}

    static String run() throws Exception {

        StringBuilder table = new StringBuilder(
                "| job | records | camel-transform | peak memory | jq | ratio |\n| --- | --- | --- | --- | --- | --- |\n");
        for (Workload job : Workload.values()) {
            table.append(row(job, 1_000_000));
        }
        return table + row(Workload.COMPUTE, 1);
    }

    static Path input(Workload job, int count) throws IOException {
        Path input = Files.createDirectories(FOLDER).resolve("input.jsonl");
        byte[][] records = job.records(Math.min(count, 10_000), 500);
        try (OutputStream lines = new BufferedOutputStream(Files.newOutputStream(input))) {
            for (int index = 0; index < count; index++) {
                lines.write(records[index % records.length]);
                lines.write('\n');
            }
        }
        return input;
    }

    private static String row(Workload job, int count) throws Exception {
        Path input = input(job, count);
        Path pipeline = Files.writeString(FOLDER.resolve("pipeline.yaml"), job.pipeline);
        Usage ours = median(5, COMMAND, "run", pipeline.toString(), "--input", input.toString());
        Usage jq = median(3, "jq", "-c", job.jq, input.toString());
        Files.delete(input);
        return String.format(
                Locale.ROOT,
                "| %s | %,d | %.2f s | %d MB | %.2f s | %.1fx |\n",
                job.name().toLowerCase(Locale.ROOT),
                count,
                ours.seconds,
                ours.megabytes,
                jq.seconds,
                jq.seconds / ours.seconds);
    }

    static Usage median(int runs, String... command) throws Exception {
        Path memory = FOLDER.resolve("memory.txt");
        Path output = FOLDER.resolve("output.jsonl");
        List<String> timed = new ArrayList<>(List.of("time", "-f", "%M", "-o", memory.toString()));
        timed.addAll(List.of(command));
        List<Usage> usages = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            Process process = new ProcessBuilder(timed)
                    .redirectOutput(output.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            assertThat(process.waitFor()).as("exit code of %s", timed).isZero();
            usages.add(new Usage(
                    (System.nanoTime() - start) / 1e9,
                    Long.parseLong(Files.readString(memory).strip()) / 1024));
            Files.delete(output);
        }
        usages.sort(Comparator.comparingDouble(Usage::seconds));
        return usages.get(runs / 2);
    }
}
