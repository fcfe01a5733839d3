package io.github.cameltransform.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Transform documents through the command, by wall time with its start. It needs Miller and GNU time. */
final class ColumnsBenchmark {
    static final Path DOCUMENT = Path.of("../examples/cloudfront/cloudfront.json");

    private static final Path FOLDER = Path.of("target/benchmark");
    private static final int CELLS = 36_000_000;

    private ColumnsBenchmark() {}

    static String run() throws Exception {
        Files.createDirectories(FOLDER);
        return againstMiller() + "\n" + csv() + "\n" + ColumnsRouteBenchmark.run(log(200_000)) + "\n" + wide();
    }

    /** The example's columns that read a field, in the order of the fields. */
    static List<JsonNode> fields() throws IOException {
        return new ObjectMapper()
                .readTree(DOCUMENT.toFile())
                .at("/settings/output_columns")
                .valueStream()
                .skip(1)
                .toList();
    }

    private static Path log(int rows) throws IOException {
        Path file = FOLDER.resolve("access.log.gz");
        Random random = new Random(7);
        try (Writer lines = new BufferedWriter(
                new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file), 1 << 16), UTF_8))) {
            lines.write("#Version: 1.0\n");
            for (int row = 0; row < rows; row++) {
                lines.write(logLine(row, random));
            }
        }
        return file;
    }

    private static String logLine(int row, Random random) {
        byte[] id = new byte[40];
        random.nextBytes(id);
        String result = any(random, "Hit", "Miss", "RefreshHit", "Error");
        return Stream.of(
                        "2026-11-02",
                        DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(row / 12)),
                        any(random, "LAX1-C3", "FRA56-P2", "OSL50-C1"),
                        random.nextInt(900_000),
                        "10." + random.nextInt(256) + "." + random.nextInt(256) + "." + random.nextInt(256),
                        any(random, "GET", "GET", "POST"),
                        "d1.cdn.example",
                        "/assets/" + random.nextInt(5000) + "/image.png",
                        any(random, "200", "200", "304", "404"),
                        any(random, "-", "https://shop.example/cart"),
                        "Mozilla/5.0%20(Windows%20NT%2010.0;%20Win64;%20x64)%20AppleWebKit/537.36%20Chrome/122.0",
                        any(random, "-", "v=" + random.nextInt(99)),
                        "-",
                        result,
                        Base64.getEncoder().encodeToString(id),
                        "shop.example",
                        "https",
                        random.nextInt(900),
                        BigDecimal.valueOf(random.nextInt(2000), 3),
                        "-",
                        "TLSv1.3",
                        "TLS_AES_128_GCM_SHA256",
                        result,
                        "HTTP/2.0",
                        "-",
                        "-",
                        random.nextInt(65_536),
                        BigDecimal.valueOf(random.nextInt(900), 3),
                        result,
                        "image/png",
                        random.nextInt(900_000),
                        "-",
                        "-")
                .map(String::valueOf)
                .collect(Collectors.joining("\t", "", "\n"));
    }

    private static String any(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String againstMiller() throws Exception {
        String log = log(1_000_000).toString();
        String names =
                fields().stream().map(column -> column.get("name").asText()).collect(Collectors.joining(","));
        // Miller is told which columns have nulls in this log, as a loop over all of them takes it longer.
        String nulls = Stream.of(
                        "cs_referer",
                        "cs_uri_query",
                        "cs_cookie",
                        "x_forwarded_for",
                        "fle_status",
                        "fle_encrypted_fields",
                        "sc_range_start",
                        "sc_range_end")
                .map(name -> "if ($%s == \"-\") {$%s = \"\"}".formatted(name, name))
                .collect(Collectors.joining(" "));
        CommandBenchmark.Usage ours =
                CommandBenchmark.median(5, CommandBenchmark.COMMAND, "run", DOCUMENT.toString(), "--input", log);
        StringBuilder table = new StringBuilder("| | wall time | peak memory | ratio |\n| --- | --- | --- | --- |\n"
                + row("camel-transform", ours, ours));
        Map<String, String> jobs = new TreeMap<>(Map.of(
                "Miller",
                nulls + " $timestamp = sec2gmt(gmt2sec($date . \"T\" . $time . \"Z\"))",
                "Miller, without nulls and with the time only joined",
                "$timestamp = $date . \"T\" . $time . \"Z\""));
        for (Map.Entry<String, String> job : jobs.entrySet()) {
            table.append(row(
                    job.getKey(),
                    CommandBenchmark.median(
                            3,
                            "mlr",
                            "--itsv",
                            "--ojsonl",
                            "--implicit-tsv-header",
                            "--skip-comments",
                            "label",
                            names,
                            "then",
                            "put",
                            job.getValue(),
                            log),
                    ours));
        }
        return table.toString();
    }

    private static String row(String name, CommandBenchmark.Usage usage, CommandBenchmark.Usage ours) {
        return String.format(
                Locale.ROOT,
                "| %s | %.2f s | %d MB | %.2fx |\n",
                name,
                usage.seconds(),
                usage.megabytes(),
                usage.seconds() / ours.seconds());
    }

    /** The same log as CSV with a header, through an ordinary pipeline. */
    private static String csv() throws Exception {
        String input = FOLDER.resolve("access.csv").toString();
        CommandBenchmark.median(
                1,
                CommandBenchmark.COMMAND,
                "run",
                DOCUMENT.toString(),
                "--input",
                log(500_000).toString(),
                "--output",
                input);
        Path pipeline = Files.writeString(FOLDER.resolve("pipeline.yaml"), """
        - {type: filter, configuration: {condition: "value.sc_status != 404"}}
        - {type: compute, configuration: {fields: [{name: value.bytes, expression: "value.sc_bytes + value.cs_bytes"}]}}
        """);
        StringBuilder table =
                new StringBuilder("| CSV to | camel-transform | Miller | ratio |\n| --- | --- | --- | --- |\n");
        for (String format : List.of("csv", "jsonl")) {
            double ours = CommandBenchmark.median(
                            5,
                            CommandBenchmark.COMMAND,
                            "run",
                            pipeline.toString(),
                            "--input",
                            input,
                            "--output-format",
                            format)
                    .seconds();
            double miller = CommandBenchmark.median(
                            3,
                            "mlr",
                            "--icsv",
                            "--o" + format,
                            "filter",
                            "$sc_status != 404",
                            "then",
                            "put",
                            "$bytes = $sc_bytes + $cs_bytes",
                            input)
                    .seconds();
            table.append(String.format(
                    Locale.ROOT, "| %s | %.2f s | %.2f s | %.2fx |\n", format, ours, miller, miller / ours));
        }
        Files.delete(Path.of(input));
        return table.toString();
    }

    private static String wide() throws Exception {
        StringBuilder table =
                new StringBuilder("| ns a column | 30 columns | 600 columns | ratio |\n| --- | --- | --- | --- |\n");
        for (String kind : List.of("CSV", "CSV, one script", "JSON", "JSON, members shuffled")) {
            double narrow = nanosForEachColumn(kind, 30);
            double wide = nanosForEachColumn(kind, 600);
            table.append(
                    String.format(Locale.ROOT, "| %s | %.0f | %.0f | %.2fx |\n", kind, narrow, wide, wide / narrow));
        }
        return table.toString();
    }

    private static double nanosForEachColumn(String kind, int count) throws Exception {
        boolean isCsv = kind.startsWith("CSV");
        StringJoiner columns = new StringJoiner(
                ",", "{\"type\":\"" + (isCsv ? "csv" : "json") + "\",\"settings\":{\"output_columns\":[", "]}}");
        for (int index = 0; index < count; index++) {
            columns.add(String.format(
                    Locale.ROOT,
                    "{\"name\":\"column%03d\",\"datatype\":{\"type\":\"%s\"%s%s}}",
                    index,
                    List.of("uint32", "string", "double").get(index % 3),
                    isCsv ? ",\"source\":{\"from_input_index\":" + index + "}" : "",
                    kind.endsWith("script") && index == 3 ? ",\"script\":\"row.column000 + 1\"" : ""));
        }
        Path document = Files.writeString(FOLDER.resolve("wide.json"), columns.toString());
        Path input = FOLDER.resolve("wide.txt");
        Random random = new Random(count);
        List<String> rows =
                Stream.generate(() -> wideRow(kind, count, random)).limit(500).toList();
        Files.write(input, (Iterable<String>) () -> IntStream.range(0, CELLS / count)
                .mapToObj(row -> rows.get(row % rows.size()))
                .iterator());
        double seconds = seconds(document, input);
        // Less the start, which a longer input would not pay again.
        seconds -= seconds(document, Files.writeString(input, ""));
        Files.delete(input);
        return seconds * 1e9 / CELLS;
    }

    private static double seconds(Path document, Path input) throws Exception {
        return CommandBenchmark.median(
                        5, CommandBenchmark.COMMAND, "run", document.toString(), "--input", input.toString())
                .seconds();
    }

    private static String wideRow(String kind, int count, Random random) {
        List<String> cells = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            String number = String.valueOf(random.nextInt(100_000));
            String cell = index % 3 == 0 ? number : index % 3 == 1 ? "\"item-" + number + "\"" : number + ".25";
            cells.add(kind.startsWith("CSV") ? cell : String.format(Locale.ROOT, "\"column%03d\":%s", index, cell));
        }
        if (kind.endsWith("shuffled")) {
            Collections.shuffle(cells, random);
        }
        return kind.startsWith("CSV") ? String.join(",", cells) : "{" + String.join(",", cells) + "}";
    }
}
