package io.github.cameltransform.benchmark;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs the named benchmarks, and prints the tables of the performance page. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] names) throws Exception {
        StringJoiner tables = new StringJoiner("\n");
        for (String name : names) {
            tables.add(
                    switch (name) {
                        case "routes" -> table(RouteBenchmark.class, "transform");
                        case "avro" -> table(AvroBenchmark.class, "transform") + "\n" + AvroBenchmark.files();
                        case "kamelets" ->
                            table(
                                            RouteBenchmark.class,
                                            "kamelet",
                                            new OptionsBuilder()
                                                    .param("job", "COMPUTE")
                                                    .param("way", "kamelet", "transform", "jackson", "jq"))
                                    + "\n" + TemplateBenchmark.run();
                        case "fusion" -> table(FusionBenchmark.class, "one step");
                        case "predicate" -> table(PredicateBenchmark.class, "el");
                        case "sql" -> table(SqlBenchmark.class, "el");
                        case "command" -> CommandBenchmark.run();
                        case "workbench" -> WorkbenchBenchmark.run();
                        case "engine" -> StreamsBenchmark.run();
                        case "pipes" -> PipeBenchmark.run();
                        case "columns" -> ColumnsBenchmark.run();
                        case "kafka" -> KafkaBenchmark.run();
                        case "aggregate" -> AggregateBenchmark.run();
                        case "streams" -> AggregateBenchmark.againstStreams();
                        default -> throw new IllegalArgumentException("No benchmark is called " + name);
                    });
        }
        System.out.println(tables);
    }

    private static String table(Class<?> benchmark, String base) throws RunnerException {
        return table(benchmark, base, new OptionsBuilder());
    }

    /** A column for each way, with its best time, which other load disturbs least, and, for all but the base, its ratio to the base. */
    private static String table(Class<?> benchmark, String base, ChainedOptionsBuilder options) throws RunnerException {
        Collection<RunResult> results = new Runner(options.include(benchmark.getName())
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .forks(1)
                        .jvmArgs("-Xms512m", "-Xmx512m", "-Dorg.slf4j.simpleLogger.defaultLogLevel=error")
                        .warmupIterations(6)
                        .warmupTime(TimeValue.seconds(1))
                        .measurementIterations(25)
                        .measurementTime(TimeValue.milliseconds(100))
                        .shouldFailOnError(true)
                        .build())
                .run();
        Map<String, Map<String, Double>> rows = new LinkedHashMap<>();
        for (RunResult result : results) {
            String job = result.getParams().getParam("job");
            String row = job == null
                    ? ""
                    : job.toLowerCase(Locale.ROOT) + ", " + result.getParams().getParam("size") + " B";
            rows.computeIfAbsent(row, _ -> new LinkedHashMap<>())
                    .put(
                            result.getParams().getParam("way"),
                            result.getPrimaryResult().getStatistics().getMin());
        }
        Set<String> ways = rows.values().iterator().next().keySet();
        StringBuilder table = new StringBuilder(
                "| ns a record | " + String.join(" | ", ways) + " |\n" + "| --- ".repeat(ways.size() + 1) + "|\n");
        rows.forEach((row, times) -> {
            table.append("| ").append(row);
            times.forEach((way, time) -> table.append(String.format(Locale.ROOT, " | %,.0f", time))
                    .append(way.equals(base) ? "" : String.format(Locale.ROOT, " (%.2fx)", time / times.get(base))));
            table.append(" |\n");
        });
        return table.toString();
    }
}
