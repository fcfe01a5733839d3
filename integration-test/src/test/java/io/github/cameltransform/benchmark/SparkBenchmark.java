package io.github.cameltransform.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The command against Spark, file to file. It is started by the module that has Spark on its class path. */
public final class SparkBenchmark {
    private static final int RECORDS = 1_000_000;

    private SparkBenchmark() {}

    /** The arguments are the options of Spark's JVM. */
    public static void main(String[] options) throws Exception {
        Path input = CommandBenchmark.input(Workload.COMPUTE, RECORDS);
        Path pipeline = Files.writeString(input.resolveSibling("pipeline.yaml"), SqlBenchmark.IN_SQL);
        Path output = input.resolveSibling("spark");
        double ours = CommandBenchmark.median(
                        5, "../" + CommandBenchmark.COMMAND, "run", pipeline.toString(), "--input", input.toString())
                .seconds();
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin/java").toString()));
        command.addAll(List.of(options));
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                "io.github.cameltransform.sparksql.SparkJob",
                input.toString(),
                output.toString()));
        Process spark = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        double theirs = Double.parseDouble(new String(spark.getInputStream().readAllBytes(), UTF_8));
        Files.delete(input);
        System.out.printf(
                Locale.ROOT,
                "| records | camel-transform | Spark | ratio |%n| --- | --- | --- | --- |%n| %,d | %.2f s | %.2f s | %.2fx |%n",
                RECORDS,
                ours,
                theirs,
                theirs / ours);
    }
}
