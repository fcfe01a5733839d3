package io.github.cameltransform.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.delivery.Server;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Pipes through the command, by wall time with its start. It needs jq, Miller and GNU time. */
final class PipeBenchmark {
    private static final int RECORDS = 1_000_000;
    private static final int CALLS = 5000;

    private PipeBenchmark() {}

    static String run() throws Exception {
        String input = CommandBenchmark.input(Workload.COMPUTE, RECORDS).toString();
        StringBuilder table =
                new StringBuilder("| pipe | camel-transform | peer | | ratio |\n| --- | --- | --- | --- | --- |\n");
        table.append(row(
                "grep [ .price > 250 ] | cut .id .city .price",
                input,
                "jq",
                "-c",
                "select(.price > 250) | {id, city, price}",
                input));
        table.append(row(
                "grep zur",
                input,
                "jq",
                "-c",
                "select(any(.. | scalars | tostring | ascii_downcase; contains(\"zur\")))",
                input));
        table.append(row("wc -b .city", input, "mlr", "--jsonl", "count-distinct", "-f", "city", input));
        writeDistinct(Path.of(input));
        table.append(row("wc -b .serial", input, "mlr", "--jsonl", "count-distinct", "-f", "serial", input));
        Files.delete(Path.of(input));
        return table + calls();
    }

    /** Gives each record a field in which no two agree. */
    private static void writeDistinct(Path input) throws IOException {
        byte[][] records = Workload.COMPUTE.records(10_000, 500);
        try (OutputStream lines = new BufferedOutputStream(Files.newOutputStream(input))) {
            for (int index = 0; index < RECORDS; index++) {
                byte[] record = records[index % records.length];
                lines.write(("{\"serial\":\"s-" + index * 7919L + "\",").getBytes(UTF_8));
                lines.write(record, 1, record.length - 1);
                lines.write('\n');
            }
        }
    }

    private static double ours(int runs, String pipe, String input) throws Exception {
        return CommandBenchmark.median(runs, CommandBenchmark.COMMAND, "run", "-e", pipe, "--input", input)
                .seconds();
    }

    private static String row(String pipe, String input, String... peer) throws Exception {
        // A search of every leaf takes jq minutes.
        int runs = pipe.startsWith("grep [") || !peer[0].equals("jq") ? 3 : 1;
        return row(
                pipe,
                ours(5, pipe, input),
                peer[0],
                CommandBenchmark.median(runs, peer).seconds());
    }

    private static String row(String pipe, double ours, String peer, double theirs) {
        return String.format(
                Locale.ROOT,
                "| `%s` | %.2f s | %s | %.2f s | %.1fx |\n",
                pipe.replace("|", "\\|"),
                ours,
                peer,
                theirs,
                theirs / ours);
    }

    private static String calls() throws Exception {
        String input = CommandBenchmark.input(Workload.COMPUTE, CALLS).toString();
        try (Server server = new Server()) {
            server.behaviour = request -> {
                Thread.sleep(20);
                request.reply(200, "{\"country\":\"Norway\",\"visits\":17}");
            };
            String pipe = "cat | enrich { r -> http FLAGS \"" + server.url + "/customers/#{$r.id}\" }";
            double overlapped = ours(3, pipe.replace("FLAGS", ""), input);
            return row("enrich", overlapped, "one at a time", ours(1, pipe.replace("FLAGS", "--concurrency 1"), input));
        }
    }
}
