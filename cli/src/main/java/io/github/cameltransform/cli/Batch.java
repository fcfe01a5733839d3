package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.format.Block;
import io.github.cameltransform.format.RecordWriter;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.route.RecordRunner;
import io.github.cameltransform.step.Lookahead;
import io.github.cameltransform.step.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
            int merged,
            @Nullable Failure failure) {}

    /** @param line 0 for a group that no line has released
     * @param released the group, pair or row that failed, if it is not the line's own record */
    @SuppressWarnings("ArrayRecordComponent")
    record Failure(byte[] raw, long line, @Nullable TransformRecord released, TransformException cause) {}

    final Block block = new Block();
    final JsonWriter lines = new JsonWriter(1 << 18);
    final List<Piece> pieces = new ArrayList<>();

    private final FilePlan plan;
    private final @Nullable RecordWriter writer;
    private final boolean discards;
    private final Consumer<TransformRecord> delivery = this::deliver;
    private @Nullable String destination;
    private final List<TransformRecord> toSend = new ArrayList<>();
    private int written;
    private int filtered;
    private int merged;
    private int current = -1;

    /** The row that is being transformed, if records hold rows, as a record of its bytes. */
    private @Nullable TransformRecord currentRow;

    /** Returns once the blocks before this one are done. */
    Runnable turn = () -> {};

    Batch(FilePlan plan, @Nullable RecordWriter writer) {
        this.plan = plan;
        this.writer = writer;
        discards = plan.discards();
    }

    void clear() {
        lines.truncate(0);
        pieces.clear();
    }

    /**
     * Takes the block's records through steps that tell {@link #count} of those which they do not deliver. A failure
     * after which it does not go on is thrown, and can still be noted with {@link #failCurrent}.
     */
    void transform(
            FilePlan source,
            @Nullable RowFormat rows,
            RecordRunner runner,
            Exchange exchange,
            Predicate<TransformException> goesOn)
            throws Exception {
        clear();
        try (Lookahead ahead = new Lookahead(index -> index < block.count() ? source.read(block.parse(index)) : null)) {
            for (current = 0; current < block.count(); current++) {
                ahead.moveTo(current);
                try {
                    TransformRecord record = source.read(block.parse(current));
                    if (rows == null) {
                        runner.run(record, ahead, exchange, delivery);
                    } else {
                        transformRows(record, rows, runner, exchange, goesOn);
                    }
                } catch (TransformException failure) {
                    failAndGoOn(failure, goesOn);
                }
            }
        }
        current = -1;
        endPiece(null);
    }

    private void transformRows(
            TransformRecord message,
            RowFormat rows,
            RecordRunner runner,
            Exchange exchange,
            Predicate<TransformException> goesOn)
            throws Exception {
        rows.visitValue(message.storedValue(), row -> {
            byte[] raw = row.raw();
            currentRow = raw == null ? null : message.withValue(Payload.ofBody(raw));
            try {
                runner.run(message.withValue(row), null, exchange, delivery);
            } catch (TransformException failure) {
                failAndGoOn(failure, goesOn);
            }
            currentRow = null;
            return true;
        });
    }

    private void failAndGoOn(TransformException failure, Predicate<TransformException> goesOn) {
        if (!goesOn.test(failure)) {
            throw failure;
        }
        failCurrent(failure);
    }

    void count(Tally.Outcome outcome, boolean fromInput) {
        filtered += outcome == Tally.Outcome.FILTERED ? 1 : 0;
        merged += (outcome == Tally.Outcome.MERGED ? 1 : 0) - (fromInput ? 0 : 1);
    }

    void failCurrent(TransformException cause) {
        TransformRecord row = currentRow;
        fail(row == null ? block.raw(current) : requireNonNull(Payload.bytes(row.storedValue())), row, cause);
    }

    /** The index of the record that is being transformed; negative between blocks. */
    int current() {
        return current;
    }

    /** Has failures reported for another record of the block. */
    void moveTo(int index) {
        current = index;
    }

    long currentLine() {
        return current < 0 ? 0 : block.line(current);
    }

    void fail(byte[] raw, @Nullable TransformRecord released, TransformException cause) {
        endPiece(new Failure(raw, currentLine(), released, cause));
    }

    void deliver(TransformRecord record) {
        if (plan.topics() == FilePlan.Topics.KAFKA && (plan.sendsTo() != null || record.destinationTopic() != null)) {
            toSend.add(encoded(record));
            written++;
            return;
        }
        if (discards && record.destinationTopic() == null) {
            written++;
            return;
        }
        if (plan.topics() == FilePlan.Topics.FILES && !Objects.equals(record.destinationTopic(), destination)) {
            endPiece(null);
            destination = record.destinationTopic();
        }
        if (writer != null && destination == null) {
            writer.write(record, plan.writes(), lines, turn);
        } else {
            plan.writes().write(record, lines);
        }
        written++;
    }

    /** JSON is written here, where a failure is still the record's own. All else is for the topic's schema to write. */
    private static TransformRecord encoded(TransformRecord record) {
        Object value = record.value();
        boolean isJson = value instanceof List || (value instanceof Struct && !Struct.hasShape(value));
        return isJson
                ? record.withValue(Payload.ofBody(Payload.encode(requireNonNull(record.storedValue()), false)))
                : record;
    }

    void endPiece(@Nullable Failure failure) {
        pieces.add(new Piece(lines.size(), destination, List.copyOf(toSend), written, filtered, merged, failure));
        merged = 0;
        toSend.clear();
        written = 0;
        filtered = 0;
    }
}
