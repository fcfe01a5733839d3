package io.github.cameltransform.camel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameltransform.record.AvroRecords;
import io.github.cameltransform.record.HostValues;
import io.github.cameltransform.record.Nodes;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Trees;
import io.github.cameltransform.record.TypedValue;
import io.github.cameltransform.record.Undecoded;
import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.StreamCache;
import org.apache.camel.WrappedFile;
import org.apache.camel.support.DefaultMessage;
import org.jspecify.annotations.Nullable;

/** Reads a record from a message, and writes the changed parts back in the forms they came in. */
public final class MessageRecords {
    private static final String WRITTEN = "CamelTransformWritten";

    private record Written(
            TransformRecord record,
            @Nullable Object key,
            @Nullable Object body) {}

    private final HostValues host;

    public MessageRecords(CamelContext context) {
        host = new HostValues(new ApplicationMapper(context));
    }

    /** Converts this application's Java objects. */
    public HostValues host() {
        return host;
    }

    /** The message's record. The message is left as it is, but for a stream that can be read once: it becomes bytes. */
    public TransformRecord read(Message message) {
        Object body = message.getBody();
        if (body instanceof byte[] || body instanceof String) {
            return record(message, body, Payload.ofBody(body));
        }
        if (body instanceof HashMap) {
            return record(message, body, host.read(body));
        }
        if (body instanceof TransformRecord record) {
            return record;
        }
        // Before the tests for streams, which are slow as most are for interfaces.
        Struct avro = AvroRecords.structOf(body);
        if (avro != null) {
            return record(message, body, avro);
        }
        Object content = body == null ? null : streamed(message, body);
        return content != null
                ? record(message, content, Payload.ofBody(content))
                : record(message, body, host.store(body));
    }

    private TransformRecord record(Message message, @Nullable Object body, @Nullable Object value) {
        return new TransformRecord(new MessageSource(message, body, value, host));
    }

    private static @Nullable Object streamed(Message message, Object body) {
        if (body instanceof CharSequence) {
            return body.toString();
        }
        if (body instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return bytes;
        }
        if (!isStream(body)) {
            return null;
        }
        reset(body);
        Object content = isText(message, body) ? message.getBody(String.class) : message.getBody(byte[].class);
        reset(body);
        if (isReadOnce(body)) {
            message.setBody(content);
        }
        return content;
    }

    private static boolean isStream(Object body) {
        return isReadOnce(body)
                || body instanceof StreamCache
                || body instanceof WrappedFile
                || body instanceof File
                || body instanceof Path;
    }

    private static boolean isReadOnce(Object body) {
        return (body instanceof InputStream || body instanceof Reader) && !(body instanceof StreamCache);
    }

    private static boolean isText(Message message, Object body) {
        return body instanceof Reader || !charset(message).equals(UTF_8);
    }

    /** That of the message's bytes. */
    public static Charset charset(Message message) {
        String name = message.getExchange().getProperty(Exchange.CHARSET_NAME, String.class);
        return name == null ? UTF_8 : Charset.forName(name);
    }

    /** The bytes of a file or a cached stream, which need not fit in memory. Null for any body that {@link #read} must take. */
    public static @Nullable InputStream open(Message message) throws IOException {
        Object body = message.getBody();
        Object file = body instanceof WrappedFile<?> wrapped ? wrapped.getFile() : body;
        if (file instanceof File || file instanceof Path) {
            return Files.newInputStream(file instanceof File local ? local.toPath() : (Path) file);
        }
        if (!(body instanceof StreamCache && body instanceof InputStream cached)) {
            return null;
        }
        reset(body);
        return new FilterInputStream(cached) {
            @Override
            public void close() {
                // The cache is the message's, and an error handler may read it again.
            }
        };
    }

    private static void reset(Object body) {
        if (body instanceof StreamCache cache) {
            cache.reset();
        }
    }

    /** Writes a record that was read from this message. If it cannot be encoded, the message is left as it is. */
    public void write(TransformRecord record, Message message) {
        if (!(record.source() instanceof MessageSource source) || message.getBody() instanceof TransformRecord) {
            message.setBody(record);
            return;
        }
        refuseUndecoded(source.body);
        refuseUndecoded(source.header(KafkaHeaders.KEY));
        Object body = record.isValueChanged()
                ? inFormOf("value", source.body, source.value(), record.storedValue())
                : source.body;
        if (record.isKeyChanged()) {
            setOrRemove(message, KafkaHeaders.KEY, key(record, source));
        }
        if (record.isDestinationChanged()) {
            setOrRemove(message, KafkaHeaders.OVERRIDE_TOPIC, record.destinationTopic());
        }
        if (record.arePropertiesChanged()) {
            writeProperties(source.properties(), record.properties(), message);
        }
        if (body == null) {
            clearBody(message);
        } else {
            message.setBody(body);
        }
        if (record.storedValue() instanceof TypedValue
                || (record.isKeyChanged() && record.storedKey() instanceof TypedValue)) {
            message.getExchange().setProperty(WRITTEN, new Written(record, message.getHeader(KafkaHeaders.KEY), body));
        }
    }

    /**
     * The typed value for which this key or body was written, if it was. A Long does not say which type of a union it
     * is, nor a null that it is no tombstone.
     */
    @SuppressWarnings("ReferenceEquality")
    public static @Nullable TypedValue typed(Message message, @Nullable Object part, boolean isKey) {
        Exchange exchange = message.getExchange();
        if (!(exchange.hasProperties()
                && exchange.getProperty(WRITTEN) instanceof Written written
                && part == (isKey ? written.key : written.body))) {
            return null;
        }
        return (isKey ? written.record.storedKey() : written.record.storedValue()) instanceof TypedValue typed
                ? typed
                : null;
    }

    /** Even if no step has read it. */
    private static void refuseUndecoded(@Nullable Object part) {
        if (part instanceof Undecoded undecoded) {
            throw undecoded.failure();
        }
    }

    /** A file's message answers a null body with the whole file, so a plain message takes its place. */
    public static void clearBody(Message message) {
        message.setBody(null);
        if (message.getBody() != null) {
            Message plain = new DefaultMessage(message.getExchange());
            plain.copyFromWithNewBody(message, null);
            message.getExchange().setMessage(plain);
        }
    }

    private static @Nullable Object key(TransformRecord record, MessageSource source) {
        Object stored = record.storedKey();
        Object header = source.header(KafkaHeaders.KEY);
        if (header == null && record.key() instanceof Number) {
            return Trees.copy(stored);
        }
        return inFormOf("key", header, source.key(), stored);
    }

    /** What had no form leaves as text, which every serializer takes. */
    private static @Nullable Object inFormOf(
            String part, @Nullable Object original, @Nullable Object arrived, @Nullable Object stored) {
        if (stored == null) {
            return null;
        }
        Object avro;
        try {
            avro = asAvro(stored, original, arrived);
        } catch (TransformException unfit) {
            throw unfit.within(part);
        }
        if (avro != null) {
            return avro;
        } else if (stored instanceof TypedValue) {
            return Trees.copy(stored);
        } else if (arrived instanceof Payload payload) {
            return payload.replacement(stored);
        } else if (original == null) {
            return Payload.encode(stored, true);
        }
        return !(original instanceof Map) && original instanceof JsonNode ? Nodes.edited(stored) : Trees.edited(stored);
    }

    /** The value as an Avro record, if it stems from one or takes the place of one. */
    private static @Nullable Object asAvro(Object stored, @Nullable Object original, @Nullable Object arrived) {
        AvroRecords avro = AvroRecords.FOUND;
        Struct struct = avro == null || stored instanceof Payload ? null : Struct.from(stored);
        if (avro == null || struct == null) {
            return null;
        }
        boolean isAvro =
                struct.shape() != null || (!(arrived instanceof Payload) && AvroRecords.structOf(original) != null);
        return isAvro ? avro.write(struct, original) : null;
    }

    /** A stored value as the application's objects, with an Avro record for what has a schema. */
    public static @Nullable Object toJava(Object stored) {
        Object avro = asAvro(stored, null, null);
        return avro != null ? avro : Trees.edited(stored);
    }

    @SuppressWarnings("ReferenceEquality")
    private static void writeProperties(Struct before, Struct after, Message message) {
        Map<String, @Nullable Object> old = before.storedMembers();
        Map<String, @Nullable Object> now = after.storedMembers();
        for (String name : old.keySet()) {
            if (!now.containsKey(name)) {
                message.removeHeader(headerOf(name, message));
            }
        }
        for (Map.Entry<String, @Nullable Object> property : now.entrySet()) {
            if (property.getValue() != old.getOrDefault(property.getKey(), Struct.MISSING)) {
                message.setHeader(headerOf(property.getKey(), message), Trees.copy(property.getValue()));
            }
        }
    }

    private static String headerOf(String property, Message message) {
        return KafkaHeaders.couldSteerCamel(property)
                        && message.getHeaders().containsKey(KafkaHeaders.ESCAPE + property)
                ? KafkaHeaders.ESCAPE + property
                : property;
    }

    private static void setOrRemove(Message message, String name, @Nullable Object header) {
        if (header == null) {
            message.removeHeader(name);
        } else {
            message.setHeader(name, header);
        }
    }

    /** The message that a record was read from, if it was read from one. */
    public static @Nullable Message origin(TransformRecord record) {
        return record.source() instanceof MessageSource source ? source.message : null;
    }

    /** The one mapper in the registry, which is also the one that camel-jackson discovers. */
    private static final class ApplicationMapper implements Supplier<@Nullable ObjectMapper> {
        private final CamelContext context;
        private volatile @Nullable ObjectMapper mapper;
        private volatile boolean searched;

        ApplicationMapper(CamelContext context) {
            this.context = context;
        }

        @Override
        public @Nullable ObjectMapper get() {
            if (!searched) {
                mapper = context.getRegistry().findSingleByType(ObjectMapper.class);
                searched = true;
            }
            return mapper;
        }
    }
}
