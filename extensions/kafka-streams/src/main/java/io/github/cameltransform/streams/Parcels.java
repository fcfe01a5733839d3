package io.github.cameltransform.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.LazyHeaders;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.format.RecordSchema;
import io.github.cameltransform.kafka.TopicInput;
import io.github.cameltransform.pipeline.TopicSchemas;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.record.EditedObject;
import io.github.cameltransform.record.Packer;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Unpacker;
import io.github.cameltransform.state.StateException;
import io.github.cameltransform.step.Part;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Records on their way to a keyed step. A parcel holds the record as it was read, which a dead letter and the output
 * need, and what steps have changed since, with its types. So a step gets just what it would have in a route.
 */
final class Parcels {
    private static final int FORMAT = 1;
    private static final int TIME = 0;
    private static final int CLAIM = -1;

    /** Whether a record was read from a topic, or a step has made it. */
    private static final int MADE = 0;

    private static final int READ = 1;

    /** How a key or a value stands to the one that was read. */
    private static final int SAME = 0;

    private static final int DECODED = 1;
    private static final int CHANGED = 2;

    enum Kind {
        LEFT(1),
        /** The step's condition is false. */
        SKIPPING(2),
        RIGHT(3),
        /** Its value is all that the step needs of a record. */
        DIGEST(4);

        private static final Kind[] BY_CODE = values();

        final int code;

        Kind(int code) {
            this.code = code;
        }
    }

    /**
     * @param releasedBy the step that has made the record, if one has
     * @param claims the keys that earlier steps have taken for it
     */
    record Label(
            Kind kind,
            @Nullable String key,
            @Nullable String releasedBy,
            @Nullable String resultId,
            List<Claim> claims) {
        static final Label NONE = new Label(Kind.LEFT, null, null, null, List.of());
    }

    /** Where a record was read or, if a step has made it, the record that has had it do so. */
    record Origin(String topic, int partition, long offset) {
        static Origin of(ConsumerRecord<?, ?> record) {
            return new Origin(record.topic(), record.partition(), record.offset());
        }

        @Override
        public String toString() {
            return KafkaHeaders.origin(topic, partition, offset);
        }
    }

    sealed interface Opened {}

    /** @param exchange holds the record as it was read; null if a step has made it */
    record Carried(
            Label label, @Nullable Origin origin, @Nullable Exchange exchange, TransformRecord record)
            implements Opened {}

    record Time(String sender, long time) implements Opened {}

    /** A key that a task has taken for a record. Sent to that task, it says that the record has failed further on. */
    record Claim(String topic, int partition, int table, String key) implements Opened {
        private Packer packInto(Packer packer) {
            return packer.name(topic).number(partition).number(table).name(key);
        }

        private static Claim read(Unpacker content) {
            return new Claim(
                    requireNonNull(content.name()),
                    (int) content.number(),
                    (int) content.number(),
                    requireNonNull(content.name()));
        }
    }

    private final TopicInput input;
    private final List<TopicSpec> topics;

    private final MessageRecords records;

    Parcels(TopicInput input, List<TopicSpec> topics, CamelContext context) {
        this.input = input;
        this.topics = topics;

        records = new MessageRecords(context);
    }

    static byte[] pack(Time time) {
        return new Packer(64)
                .number(FORMAT)
                .number(TIME)
                .name(time.sender)
                .number(time.time)
                .toBytes();
    }

    static byte[] pack(Claim claim) {
        return claim.packInto(new Packer(128).number(FORMAT).number(CLAIM)).toBytes();
    }

    /** The label's key is not in it, as it is the key of the parcel's own record. */
    byte[] pack(Label label, @Nullable Origin origin, TransformRecord record) {
        Message message = MessageRecords.origin(record);
        ConsumerRecord<byte[], byte[]> read = TopicInput.recordOf(message);
        Packer packer = new Packer(read == null || read.value() == null ? 256 : read.value().length + 256)
                .number(FORMAT)
                .number(label.kind.code)
                .name(label.releasedBy)
                .name(label.resultId)
                .number(label.claims.size());
        label.claims.forEach(claim -> claim.packInto(packer));
        packer.name(origin == null ? null : origin.topic);
        if (origin != null) {
            packer.number(origin.partition).number(origin.offset);
        }
        packer.number(read == null ? MADE : READ);
        if (message == null || read == null) {
            return packer.value(record.storedKey(), null)
                    .value(record.storedValue(), null)
                    .value(record.properties(), null)
                    .name(record.topicName())
                    .name(record.destinationTopic())
                    .value(record.eventTime(), null)
                    .toBytes();
        }
        // Of a message that holds rows, each row is what was read.
        long line = message instanceof LazyHeaders lazy && lazy.hasOwnHeaders()
                ? 0
                : message.getHeader(TransformConstants.LINE, 0L, Long.class);
        packer.number(read.timestamp())
                .number(line)
                .bytes(read.key())
                .bytes(line > 0 ? Payload.bytes(record.source().value()) : read.value());
        Header[] headers = read.headers().toArray();
        packer.number(headers.length);
        for (Header header : headers) {
            packer.name(header.key()).bytes(header.value());
        }
        packPart(packer, Part.KEY, record.isKeyChanged(), record, read.key(), read.topic());
        packPart(packer, Part.VALUE, record.isValueChanged(), record, read.value(), read.topic());
        packer.value(
                record.arePropertiesChanged() ? record.properties() : null,
                record.arePropertiesChanged() ? record.source().properties() : null);
        return packer.name(record.isDestinationChanged() ? record.destinationTopic() : null)
                .toBytes();
    }

    private void packPart(
            Packer packer, Part part, boolean isChanged, TransformRecord record, byte @Nullable [] read, String topic) {
        if (!isChanged) {
            packer.number(SAME);
            return;
        }
        Object stored = part.stored(record);
        RecordSchema schema = TopicSchemas.of(topics, topic).of(part);
        if (schema != null && read != null && stored != null && schema.isDecodedFrom(read, stored)) {
            packer.number(DECODED);
        } else {
            packer.number(CHANGED)
                    .value(
                            stored,
                            part == Part.VALUE && stored instanceof EditedObject
                                    ? Struct.from(record.source().value())
                                    : null);
        }
    }

    Opened open(ConsumerRecord<byte[], byte[]> parcel) {
        Unpacker content = new Unpacker(parcel.value());
        if (content.number() != FORMAT) {
            throw new StateException("this record is not of the format " + FORMAT
                    + "; a newer version, or another program, has written it");
        }
        int code = (int) content.number();
        if (code == TIME) {
            return new Time(requireNonNull(content.name()), content.number());
        } else if (code == CLAIM) {
            return Claim.read(content);
        }
        Label label = new Label(
                Kind.BY_CODE[code - 1],
                parcel.key() == null ? null : new String(parcel.key(), UTF_8),
                content.name(),
                content.name(),
                openClaims(content));
        String topic = content.name();
        Origin origin = topic == null ? null : new Origin(topic, (int) content.number(), content.number());
        if (content.number() == READ) {
            return openRead(label, requireNonNull(origin), content);
        }
        Supplier<?> none = Struct::empty;
        TransformRecord made = new TransformRecord(new RecordParts(
                content.value(none),
                content.value(none),
                requireNonNull(Struct.from(content.value(none))),
                content.name(),
                content.name(),
                (Long) content.value(none)));
        return new Carried(label, origin, null, made);
    }

    private static List<Claim> openClaims(Unpacker content) {
        Claim[] claims = new Claim[(int) content.number()];
        Arrays.setAll(claims, _ -> Claim.read(content));
        return List.of(claims);
    }

    private Carried openRead(Label label, Origin origin, Unpacker content) {
        String topic = origin.topic;
        long timestamp = content.number();
        long line = content.number();
        byte[] key = content.bytes();
        byte[] value = content.bytes();
        Headers headers = new RecordHeaders();
        for (long left = content.number(); left > 0; left--) {
            headers.add(content.name(), content.bytes());
        }
        Exchange exchange = input.exchangeFor(new ConsumerRecord<>(
                topic,
                origin.partition,
                origin.offset,
                timestamp,
                TimestampType.CREATE_TIME,
                ConsumerRecord.NULL_SIZE,
                ConsumerRecord.NULL_SIZE,
                key,
                line > 0 ? null : value,
                headers,
                Optional.empty()));
        if (line > 0) {
            exchange.getMessage().setBody(value);
            exchange.getMessage().setHeader(TransformConstants.LINE, line);
        }
        TransformRecord read = records.read(exchange.getMessage());
        TransformRecord record =
                openPart(content, Part.VALUE, openPart(content, Part.KEY, read, key, topic), value, topic);
        Struct properties = Struct.from(content.value(read::properties));
        String destination = content.name();
        record = properties == null ? record : record.withProperties(properties);
        return new Carried(
                label, origin, exchange, destination == null ? record : record.withDestinationTopic(destination));
    }

    private TransformRecord openPart(
            Unpacker content, Part part, TransformRecord record, byte @Nullable [] read, String topic) {
        return switch ((int) content.number()) {
            case SAME -> record;
            case DECODED ->
                part.write(
                        record,
                        requireNonNull(TopicSchemas.of(topics, topic).of(part), "the topic's schema has been removed")
                                .decode(requireNonNull(read)));
            default -> part.write(record, content.value(() -> requireNonNull(record.value())));
        };
    }
}
