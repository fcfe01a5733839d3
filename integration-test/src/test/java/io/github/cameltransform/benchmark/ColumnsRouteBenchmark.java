package io.github.cameltransform.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.zip.GZIPInputStream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.dataformat.csv.CsvDataFormat;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.commons.csv.CSVFormat;

/** A gzipped log through a route, each row to an endpoint as JSON, against camel-csv, the splitter and Java. */
final class ColumnsRouteBenchmark {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private ColumnsRouteBenchmark() {}

    static String run(Path log) throws Exception {
        LongAdder rows = new LongAdder();
        List<String> names = ColumnsBenchmark.fields().stream()
                .map(column -> column.get("name").asText())
                .toList();
        List<String> types = ColumnsBenchmark.fields().stream()
                .map(column -> column.at("/datatype/type").asText())
                .toList();
        CsvDataFormat csv = new CsvDataFormat(CSVFormat.DEFAULT)
                .setDelimiter('\t')
                .setCommentMarker('#')
                .setLazyLoad(true);
        try (CamelContext context = new DefaultCamelContext()) {
            context.setStreamCaching(false);
            RouteBuilder.addRoutes(context, routes -> {
                routes.from("direct:transform")
                        .to("transform:file:" + ColumnsBenchmark.DOCUMENT + "?output=direct:rows");
                routes.from("direct:stock")
                        .process(exchange -> exchange.getMessage()
                                .setBody(new GZIPInputStream(
                                        exchange.getMessage().getBody(InputStream.class), 1 << 16)))
                        .unmarshal(csv)
                        .split(routes.body())
                        .streaming()
                        .process(exchange -> exchange.getMessage()
                                .setBody(byHand(exchange.getMessage().getBody(List.class), names, types)))
                        .to("direct:rows");
                routes.from("direct:rows").process(exchange -> rows.increment());
            });
            context.start();
            ProducerTemplate camel = context.createProducerTemplate();
            Map<String, Double> best = new HashMap<>();
            for (int round = 0; round < 6; round++) {
                for (String way : List.of("transform", "stock")) {
                    long start = System.nanoTime();
                    camel.sendBody("direct:" + way, log.toFile());
                    best.merge(way, (double) (System.nanoTime() - start) / rows.sumThenReset(), Math::min);
                }
            }
            return String.format(
                    Locale.ROOT,
                    "| ns a row | transform: | camel-csv, split and Java | ratio |\n| --- | --- | --- | --- |\n| in a route | %,.0f | %,.0f | %.2fx |\n",
                    best.get("transform"),
                    best.get("stock"),
                    best.get("stock") / best.get("transform"));
        }
    }

    private static byte[] byHand(List<?> fields, List<String> names, List<String> types) throws IOException {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put(
                "timestamp",
                Instant.parse(fields.get(0) + "T" + fields.get(1) + "Z").toString());
        for (int index = 0; index < names.size(); index++) {
            String text = (String) fields.get(index);
            String type = types.get(index);
            row.put(
                    names.get(index),
                    text.equals("-")
                            ? null
                            : type.startsWith("uint")
                                    ? (Object) Long.valueOf(text)
                                    : type.equals("double") ? (Object) Double.valueOf(text) : text);
        }
        return MAPPER.writeValueAsBytes(row);
    }
}
