package io.github.cameltransform.camel;

import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.HostValues;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.RecordSource;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** A Camel message as a record. Headers are looked up only when they are read. */
final class MessageSource implements RecordSource {
    final Message message;
    final @Nullable Object body;
    private final HostValues host;
    private final @Nullable Object value;
    private @Nullable Object key;
    private @Nullable Struct properties;

    MessageSource(Message message, @Nullable Object body, @Nullable Object value, HostValues host) {
        this.message = message;
        this.body = body;
        this.value = value;
        this.host = host;
    }

    @Nullable
    Object header(String name) {
        if (message instanceof LazyHeaders lazy && lazy.hasOwnHeaders()) {
            return lazy.peek(name);
        }
        return message.hasHeaders() ? message.getHeader(name) : null;
    }

    @Override
    public @Nullable Object value() {
        return value;
    }

    @Override
    public @Nullable Object key() {
        if (key == null) {
            Object header = header(KafkaHeaders.KEY);
            key = header instanceof String || header instanceof byte[] ? Payload.ofKey(header) : host.store(header);
        }
        return key;
    }

    @Override
    public Struct properties() {
        if (properties == null
                && message instanceof LazyHeaders lazy
                && lazy.hasOwnHeaders()
                && !lazy.hasProperties()) {
            properties = Struct.empty();
        }
        if (properties == null) {
            Map<String, @Nullable Object> members = new Members();
            if (message.hasHeaders()) {
                // Copied, because Camel's map ignores letter case and property names heed it.
                message.getHeaders().forEach((name, header) -> {
                    boolean escaped = name.startsWith(KafkaHeaders.ESCAPE);
                    if (escaped || !KafkaHeaders.belongsToCamel(name)) {
                        members.put(
                                escaped ? name.substring(KafkaHeaders.ESCAPE.length()) : name,
                                header instanceof byte[] bytes ? new HeaderBytes(bytes) : host.store(header));
                    }
                });
            }
            properties = Struct.of(members);
        }
        return properties;
    }

    @Override
    public @Nullable String topicName() {
        return text(KafkaHeaders.TOPIC);
    }

    @Override
    public @Nullable String destinationTopic() {
        return text(KafkaHeaders.OVERRIDE_TOPIC);
    }

    @Override
    public @Nullable Long eventTime() {
        Object time = host.read(header(KafkaHeaders.TIMESTAMP));
        return time == null ? null : (Long) FieldType.INT64.convert(time);
    }

    private @Nullable String text(String name) {
        Object header = host.read(header(name));
        return header == null ? null : Values.text(header);
    }

    /** A newer Camel forgets how these HTTP headers were spelled, so any spelling must find them. */
    private static final class Members extends LinkedHashMap<String, @Nullable Object> {
        private static final List<String> RESPELLED =
                List.of("Content-Type", "Content-Length", "Content-Encoding", "Transfer-Encoding");

        @Override
        public @Nullable Object get(@Nullable Object name) {
            Object found = super.get(name);
            if (found == null && name instanceof String text && !containsKey(text)) {
                for (String respelled : RESPELLED) {
                    if (respelled.equalsIgnoreCase(text)) {
                        return super.get(respelled);
                    }
                }
            }
            return found;
        }
    }

    private static final class HeaderBytes extends Deferred {
        private final byte[] bytes;

        HeaderBytes(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        protected Object decode() {
            return Values.textOrBytes(bytes);
        }
    }
}
