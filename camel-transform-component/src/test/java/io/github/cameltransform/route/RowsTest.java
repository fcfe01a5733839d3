package io.github.cameltransform.route;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.format.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.test.junit5.TestSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that hold rows, in routes. */
class RowsTest extends PipelineTestSupport {
    private static final String DOCUMENT = """
        {"name": "log", "type": "csv", "settings": {"compression": "%s", "output_columns": [
          {"name": "n", "datatype": {"type": "uint8", "source": {"from_input_index": 0}}},
          {"name": "word", "datatype": {"type": "string", "default": "${kept}", "source": {"from_input_index": 1}}}]}}
        """;
    private static final String STEP =
            "{type: columns, configuration: {format: %s, output_columns: [{name: n, position: 0, datatype: {type: uint8}}]}%s}";

    @TempDir
    Path folder;

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new RouteBuilder() {
            @Override
            public void configure() {
                context.getRegistry().bind("log", DOCUMENT.formatted(""));
                from("direct:guarded")
                        .errorHandler(deadLetterChannel("mock:dead").useOriginalMessage())
                        .to("transform:bean:log?output=mock:rows");
            }
        };
    }

    private String document(String compression) {
        return endpoint(DOCUMENT.formatted(compression)) + "?output=mock:rows";
    }

    private List<String> texts(String mock) {
        return getMockEndpoint(mock).getExchanges().stream()
                .map(exchange -> exchange.getMessage().getBody(String.class))
                .toList();
    }

    private static byte[] compress(Compression compression, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream stream = compression.compress(bytes)) {
            stream.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void eachRowLeavesAsAMessageWithTheHeadersOfTheWhole() {
        Exchange whole = send(document(""), "1,a\n\n2\n", Map.of("site", "oslo"));

        assertThat(bodies("mock:rows")).containsExactly("{\"n\":1,\"word\":\"a\"}", "{\"n\":2,\"word\":\"${kept}\"}");
        assertThat(getMockEndpoint("mock:rows")
                        .getExchanges()
                        .get(1)
                        .getMessage()
                        .getHeaders())
                .containsEntry("site", "oslo")
                .containsEntry(TransformConstants.LINE, 3L);
        assertThat(whole.getProperty(TransformConstants.DROPPED)).isEqualTo(true);
    }

    @Test
    void readsBytesStreamsAndFiles() throws Exception {
        byte[] compressed = compress(Compression.GZIP, "7,x\n");
        String uri = document("gzip");
        Path file = Files.write(folder.resolve("log.gz"), compressed);
        RouteBuilder.addRoutes(context, routes -> routes.from("direct:cached").to(uri));

        Stream.of(compressed, new ByteArrayInputStream(compressed), file.toFile(), file)
                .forEach(body -> template.sendBody(uri, body));
        template.sendBody("direct:cached", new ByteArrayInputStream(compressed));

        assertThat(bodies("mock:rows"))
                .hasSize(5)
                .allSatisfy(row -> assertThat(row).isEqualTo("{\"n\":7,\"word\":\"x\"}".getBytes(UTF_8)));
    }

    @Test
    void aListOfMapsGivesMaps() {
        template.sendBody(
                endpoint("- " + STEP.formatted("json", ", output: 'mock:rows'")),
                List.of(Map.of("n", "1"), Map.of("n", 2)));

        assertThat(bodies("mock:rows")).containsExactly(Map.of("n", 1), Map.of("n", 2));
    }

    @Test
    void theRoutesErrorHandlerGetsABadRowAloneAndTheOthersGoOn() {
        template.sendBody("direct:guarded", "1,a\n300,b\n\"3\"x,c\n4,d\n");

        assertThat(texts("mock:rows")).hasSize(2);
        assertThat(texts("mock:dead")).containsExactly("300,b", "\"3\"x,c");
        assertThat(getMockEndpoint("mock:dead")
                        .getExchanges()
                        .get(0)
                        .getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class))
                .hasMessage("line 2, step \"log\", field n: the number does not fit uint8 [out-of-range]");
    }

    @Test
    void aBadRowThatNothingHandlesFailsTheMessageOnce() throws Exception {
        String uri = document("");
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:retried")
                        .errorHandler(routes.defaultErrorHandler()
                                .maximumRedeliveries(2)
                                .redeliveryDelay(0))
                        .to(uri));

        Exchange whole = send("direct:retried", "1\nx\n3\n");

        assertThat(whole.getException()).hasMessageStartingWith("line 2, ");
        assertThat(whole.getMessage().getBody()).isEqualTo("1\nx\n3\n");
        assertThat(texts("mock:rows")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void deadLettersAreRowsAndAMessageThatIsCutOff(boolean fuse) throws Exception {
        Path document = Files.writeString(folder.resolve("log.json"), DOCUMENT.formatted("deflate"));
        loadAsRoutes("""
            fuse: %s
            errors: {on-failure: dead-letter, destination: "mock:dead"}
            pipeline:
              - {type: columns, input: "direct:logs", configuration: {document: "file:%s"}}
              - {type: filter, output: "mock:rows", configuration: {condition: value.n > 1}}
            """.formatted(fuse, document));
        byte[] whole = compress(Compression.ZLIB, "1\n2\nx\n3");
        byte[] cut = Arrays.copyOf(whole, whole.length - 2);

        template.sendBodyAndHeader("direct:logs", cut, Exchange.FILE_NAME_CONSUMED, "a.gz");

        assertThat(texts("mock:rows")).singleElement().asString().startsWith("{\"n\":2,");
        assertThat(bodies("mock:dead")).containsExactly("x".getBytes(UTF_8), cut);
        assertThat(getMockEndpoint("mock:dead")
                        .getExchanges()
                        .get(0)
                        .getMessage()
                        .getHeaders())
                .containsEntry(TransformConstants.ERROR_ORIGIN, "a.gz, line 3")
                .containsEntry(TransformConstants.ERROR_FIELD, "n");
        assertThat(getMockEndpoint("mock:dead")
                        .getExchanges()
                        .get(1)
                        .getMessage()
                        .getHeader(TransformConstants.ERROR_REASON))
                .asString()
                .contains("cut off");
    }

    @Test
    void aMessageThatIsCutOffCannotBeSkippedHalfway() throws Exception {
        byte[] whole = compress(Compression.ZLIB, "1\n2\n3");
        String uri = endpoint("{errors: {on-failure: skip}, pipeline: ["
                + STEP.formatted("csv, compression: zip", ", output: 'mock:rows'") + "]}");

        assertThat(send(uri, Arrays.copyOf(whole, whole.length - 2)).getException())
                .hasMessageStartingWith("line 3: ")
                .hasMessageContaining("cut off");
        assertThat(send(uri, "not compressed").getException()).isNull();
    }

    @Test
    void aFileIsDecompressedAndThenDecodedAndEachRowHasANameOfItsOwn() throws Exception {
        Path file = folder.resolve("log.gz");
        try (OutputStream stream = Compression.GZIP.compress(Files.newOutputStream(file))) {
            stream.write("1,Köln\n2,Århus".getBytes(ISO_8859_1));
        }

        template.send(document("gzip"), exchange -> {
            exchange.setProperty(Exchange.CHARSET_NAME, "ISO-8859-1");
            exchange.getMessage().setHeader(Exchange.FILE_NAME, "log.gz");
            exchange.getMessage().setBody(file);
        });

        assertThat(getMockEndpoint("mock:rows").getExchanges())
                .extracting(row -> row.getMessage().getHeader(Exchange.FILE_NAME) + " "
                        + row.getMessage().getBody())
                .containsExactly("log.gz.1 {\"n\":1,\"word\":\"Köln\"}", "log.gz.2 {\"n\":2,\"word\":\"Århus\"}");
    }

    @Test
    void aRollbackOrAStopEndsTheWholeMessage() throws Exception {
        Producer producer = context.getEndpoint(document("")).createProducer();
        producer.start();
        getMockEndpoint("mock:rows").whenExchangeReceived(1, row -> row.setRollbackOnly(true));
        getMockEndpoint("mock:rows").whenExchangeReceived(2, row -> producer.stop());
        Exchange rolledBack = TestSupport.createExchangeWithBody(context, "1\n2");

        producer.process(rolledBack);

        assertThat(rolledBack.isRollbackOnly()).isTrue();
        assertThatThrownBy(() -> producer.process(TestSupport.createExchangeWithBody(context, "3\n4")))
                .hasMessageContaining("has stopped");
        assertThat(bodies("mock:rows")).hasSize(2);
    }

    @Test
    void rowsGoThroughKeyedSteps() {
        String uri = endpoint("{state: memory, pipeline: [" + STEP.formatted("csv", "")
                + ", {type: deduplicate, output: 'mock:rows', configuration: {fields: [n]}}]}");

        template.sendBody(uri, "1\n01\n2");
        template.sendBody(uri, "2\n3");

        assertThat(bodies("mock:rows")).containsExactly("{\"n\":1}", "{\"n\":2}", "{\"n\":3}");
    }

    @Test
    void withoutAFormatTheValueIsTheRowAndTheReply() throws Exception {
        assertThat(apply(
                        "{type: columns, configuration: {output_columns: [{name: n, datatype: {type: int32}}]}}",
                        "{\"n\":\"5\",\"x\":1}"))
                .isEqualTo("{\"n\":5}");
    }

    @Test
    void theBuilderTakesADocument() throws Exception {
        Path document = Files.writeString(folder.resolve("log.json"), DOCUMENT.formatted("none"));
        context.addRoutes(Transform.pipeline("built")
                .from("direct:built")
                .step(Transform.columns(document.toString()))
                .to("mock:rows")
                .routes());

        template.sendBody("direct:built", "1,a\n2,b");

        assertThat(bodies("mock:rows")).hasSize(2);
    }

    @Test
    void refusesRowsWithoutAnOutputOrAfterAnotherStep() {
        assertThatThrownBy(() -> route(DOCUMENT.formatted("")))
                .rootCause()
                .hasMessageContaining("needs an output")
                .hasMessageContaining("?output=");
        assertThatThrownBy(() -> route("[{type: flatten}, " + STEP.formatted("csv", ", output: 'mock:rows'") + "]"))
                .rootCause()
                .hasMessageContaining("must be the first");
    }
}
