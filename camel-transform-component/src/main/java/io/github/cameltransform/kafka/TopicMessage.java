package io.github.cameltransform.kafka;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.LazyHeaders;
import io.github.cameltransform.step.Part;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultMessage;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A Kafka record as a message, with camel-kafka's headers. Those are made only if something asks for one. */
final class TopicMessage extends DefaultMessage implements LazyHeaders {
    final ConsumerRecord<byte[], byte[]> record;
    private final Codec codec;
    private final @Nullable Object key;
    private final @Nullable Object value;
    private final boolean original;

    TopicMessage(Exchange exchange, ConsumerRecord<byte[], byte[]> record, Codec codec) {
        super(exchange);
        this.record = record;
        this.codec = codec;
        key = codec.readKey(record);
        value = codec.readValue(record);
        original = true;
        setBody(value);
    }

    private TopicMessage(TopicMessage source) {
        super(source.getCamelContext());
        record = source.record;
        codec = source.codec;
        key = source.key;
        value = source.value;
        original = false;
    }

    /** Empty, as Camel expects, but able to hold all the headers that will be copied into it. */
    @Override
    public DefaultMessage newInstance() {
        return new TopicMessage(this);
    }

    @Override
    public void setHeaders(Map<String, Object> headers) {
        Map<String, Object> given = new LinkedHashMap<>(headers);
        getHeaders().clear();
        getHeaders().putAll(given);
    }

    /** Whether key, time and headers are still the record's own. */
    @Override
    public boolean hasOwnHeaders() {
        return original && !hasPopulatedHeaders() && codec.isPlain();
    }

    @Override
    public @Nullable Object peek(String name) {
        if (name.equals(KafkaHeaders.TIMESTAMP)) {
            return record.timestamp() >= 0 ? record.timestamp() : null;
        }
        return name.equals(KafkaHeaders.KEY) ? key : name.equals(KafkaHeaders.TOPIC) ? record.topic() : null;
    }

    @Override
    public boolean hasProperties() {
        return record.headers().iterator().hasNext();
    }

    byte @Nullable [] bytes(Part part) {
        return part == Part.KEY ? record.key() : record.value();
    }

    /** Whether this is the record's key or value, or the object that was read from it. */
    @SuppressWarnings("ReferenceEquality")
    boolean arrivedAs(Part part, @Nullable Object candidate) {
        return candidate == (part == Part.KEY ? key : value) || candidate == bytes(part);
    }

    @Override
    protected boolean isPopulateHeadersSupported() {
        return original;
    }

    @Override
    protected Map<String, Object> createHeaders() {
        // Camel's map would merge Id and id, and a newer one would make content-type Content-Type.
        Map<String, Object> headers = HeaderMapping.differOnlyInCase(record.headers())
                ? new LinkedHashMap<>()
                : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (!original) {
            return headers;
        }
        codec.headers().read(record.headers(), headers, getExchange());
        headers.put(KafkaHeaders.TOPIC, record.topic());
        headers.put(KafkaHeaders.PARTITION, record.partition());
        headers.put(KafkaHeaders.OFFSET, record.offset());
        headers.put(KafkaHeaders.HEADERS, record.headers());
        if (record.timestamp() >= 0) {
            headers.put(KafkaHeaders.TIMESTAMP, record.timestamp());
            headers.put(Exchange.MESSAGE_TIMESTAMP, record.timestamp());
        }
        if (key != null) {
            headers.put(KafkaHeaders.KEY, key);
        }
        return headers;
    }
}
