package io.github.cameltransform.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** How long a user waits for an answer about a pipeline of ten steps. It needs GNU time. */
final class WorkbenchBenchmark {
    private static final String PIPELINE = """
            parameters: {limit: 250}
            pipeline:
              - {type: drop, input: orders, configuration: {when: "value.status == 'test'"}}
              - {type: deduplicate, configuration: {fields: [id]}}
              - {type: compute, configuration: {fields: [{name: value.total, expression: value.price * value.quantity, type: DOUBLE}]}}
              - {type: compute, configuration: {fields: [{name: value.place.city, expression: "fn:uppercase(value.city)"}]}}
              - {type: filter, language: spark-sql, configuration: {condition: "total >= 0 AND city IS NOT NULL"}}
              - {type: flatten}
              - {type: drop-fields, configuration: {fields: [city]}}
              - {type: each, configuration: {url: "http://127.0.0.1:1/orders", body: "#{value}"}}
              - {type: dispatch, configuration: {routes: [{when: "value.total > ${limit}", destination: large}]}}
              - {type: select, output: tidy, configuration: {fields: [id, total, place_city]}}
            """;

    private WorkbenchBenchmark() {}

    static String run() throws Exception {
        Path input = CommandBenchmark.input(Workload.COMPUTE, 1000);
        String pipeline = Files.writeString(input.resolveSibling("ten-steps.yaml"), PIPELINE)
                .toString();
        String sample = input.toString();
        return "| command | time |\n| --- | --- |\n"
                + row("`check`", "check", pipeline)
                + row("`check --input`, 1,000 records", "check", pipeline, "--input", sample)
                + row("`preview`", "preview", pipeline, "--input", sample)
                + row("`preview --html`", "preview", pipeline, "--input", sample, "--html")
                + row("`functions concat`", "functions", "concat");
    }

    private static String row(String title, String... arguments) throws Exception {
        String[] command = Stream.concat(Stream.of(CommandBenchmark.COMMAND), Stream.of(arguments))
                .toArray(String[]::new);
        return String.format(
                Locale.ROOT,
                "| %s | %.2f s |\n",
                title,
                CommandBenchmark.median(11, command).seconds());
    }
}
