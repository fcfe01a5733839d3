package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Kafka records that hold rows. */
class RowsIT extends TopicTestSupport {
    private static final String COLUMNS =
            "{type: columns, input: IN, %s configuration: {format: csv, compression: gzip, output_columns: [{name: n, position: 0, datatype: {type: int32}}]}}";

    private ProducerRecord<byte[], byte[]> message(String rows, int cutOff) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream stream = new GZIPOutputStream(bytes)) {
            stream.write(rows.getBytes(UTF_8));
        }
        return new ProducerRecord<>(
                in,
                0,
                "k".getBytes(UTF_8),
                Arrays.copyOf(bytes.toByteArray(), bytes.size() - cutOff),
                headers("site", "oslo"));
    }

    @Test
    void rowsKeepTheKeyAndHeadersAndFailAlone() throws Exception {
        ProducerRecord<byte[], byte[]> damaged = message("9\n", 12);
        broker.send(
                Stream.of(message("1\nx\n2\n", 0), damaged, new ProducerRecord<>(in, 0, null, null), message("3", 0)));

        startFile("{name: NAME, errors: {on-failure: dead-letter}, pipeline: [" + COLUMNS.formatted("output: OUT,")
                + "]}");
        broker.awaitCommitted(name, 4);

        assertThat(broker.read(out))
                .extracting(row -> text(row.key()) + text(row.value()) + headers(row))
                .containsExactly("k{\"n\":1}[site=oslo]", "k{\"n\":2}[site=oslo]", "k{\"n\":3}[site=oslo]");
        List<ConsumerRecord<byte[], byte[]>> dead = broker.read(in + "-deadletter");
        assertThat(dead).extracting(letter -> text(letter.value())).containsExactly("x", text(damaged.value()));
        assertThat(headers(dead.get(0)))
                .contains("CamelTransformErrorOrigin=topic " + in + ", partition 0, offset 0, line 2");
    }

    @Test
    void aMessageWithABadRowIsNeitherCommittedNorCounted() throws Exception {
        broker.send(Stream.of(message("1\n2\n", 0), message("3\n4\nx\n", 0)));

        startFile(
                "{name: NAME, state: memory, pipeline: [" + COLUMNS.formatted("")
                        + ", {type: aggregate, output: OUT, configuration: {size: 2, fields: [{name: sum, function: sum, expression: value.n}]}}]}");

        assertThat(awaitFailure()).contains("offset 1", "line 3", "field n");
        assertThat(broker.committed(name)).isEqualTo(1);
        assertThat(broker.values(out)).containsExactly("{\"sum\":3}");
    }
}
