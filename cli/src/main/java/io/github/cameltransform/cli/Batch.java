package io.github.cameltransform.cli;

import io.github.cameltransform.format.Block;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.route.FlowRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** One thread's block of records and, once transformed, the lines that came of them. It is used again and again. */
final class Batch {
    /** Lines for one destination, up to a position in the output, records for Kafka, and the failed record that follows them, if any. */
    record Piece(
            int end,
            @Nullable String destination,
            List<TransformRecord> toSend,
            int written,
            int filtered,
            @Nullable Failure failure) {}

    record Failure(int index, TransformException cause) {}

    final Block block = new Block();
    final JsonWriter lines = new JsonWriter(1 << 18);
    final List<Piece> pieces = new ArrayList<>();

    private final FilePlan plan;
    private final FlowRunner runner;
    private final Consumer<TransformRecord> delivery = this::deliver;
    private @Nullable String destination;
    private final List<TransformRecord> toSend = new ArrayList<>();
    private int written;
    private int filtered;

    Batch(FilePlan plan, FlowRunner runner) {
        this.plan = plan;
        this.runner = runner;
    }

    void transform(Exchange exchange) throws Exception {
        lines.truncate(0);
        pieces.clear();
        String topic = plan.topicName();
        for (int index = 0; index < block.count(); index++) {
            try {
                if (!runner.run(plan.read(block.parse(index), topic), exchange, delivery)) {
                    filtered++;
                }
            } catch (TransformException failure) {
                endPiece(new Failure(index, failure));
            }
        }
        endPiece(null);
    }

    private void deliver(TransformRecord record) {
        if (plan.topics() == FilePlan.Topics.KAFKA && (plan.sendsTo() != null || record.destinationTopic() != null)) {
            // Encoded here, where a failure is still the record's own.
            toSend.add(record.withValue(Payload.bytes(record.storedValue())));
            written++;
            return;
        }
        if (plan.topics() == FilePlan.Topics.FILES && !Objects.equals(record.destinationTopic(), destination)) {
            endPiece(null);
            destination = record.destinationTopic();
        }
        plan.writes().write(record, lines);
        written++;
    }

    private void endPiece(@Nullable Failure failure) {
        pieces.add(new Piece(lines.size(), destination, List.copyOf(toSend), written, filtered, failure));
        toSend.clear();
        written = 0;
        filtered = 0;
    }
}
