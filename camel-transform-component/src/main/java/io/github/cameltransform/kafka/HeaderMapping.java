package io.github.cameltransform.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.TransformConstants;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.component.kafka.KafkaHeaderFilterStrategy;
import org.apache.camel.component.kafka.serde.DefaultKafkaHeaderDeserializer;
import org.apache.camel.component.kafka.serde.DefaultKafkaHeaderSerializer;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/**
 * Between a record's headers and a message's. A message holds one value for a name, so the record's own list goes out
 * again, but for the names whose value in the message has changed.
 */
final class HeaderMapping {
    private static final List<String> RESERVED = List.of("camel", "kafka.", "org.apache.camel.");

    private final KafkaConfiguration configuration;
    private final @Nullable HeaderFilterStrategy ownFilter;
    private final boolean ownSerializer;
    private final boolean stock;

    HeaderMapping(KafkaConfiguration configuration) {
        this.configuration = configuration;
        HeaderFilterStrategy filter = configuration.getHeaderFilterStrategy();
        ownFilter = filter.getClass() == KafkaHeaderFilterStrategy.class ? null : filter;
        ownSerializer = configuration.getHeaderSerializer().getClass() != DefaultKafkaHeaderSerializer.class;
        stock = ownFilter == null
                && !ownSerializer
                && configuration.getHeaderDeserializer().getClass() == DefaultKafkaHeaderDeserializer.class;
    }

    /** Whether the application has left camel-kafka's handling of headers as it is. */
    boolean isStock() {
        return stock;
    }

    static boolean differOnlyInCase(Headers headers) {
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Header header : headers) {
            if (!spellings.computeIfAbsent(header.key(), name -> name).equals(header.key())) {
                return true;
            }
        }
        return false;
    }

    /** In the message, such a header would let whoever wrote the record steer the route. It passes by unseen. */
    private static boolean isReserved(String name) {
        for (String prefix : RESERVED) {
            if (name.regionMatches(true, 0, prefix, 0, prefix.length())) {
                return !TransformConstants.ERROR_NAMES.contains(name);
            }
        }
        return false;
    }

    void read(Headers from, Map<String, Object> into, Exchange exchange) {
        for (Header header : from) {
            String name = header.key();
            if (!isReserved(name)
                    && (ownFilter == null || !ownFilter.applyFilterToExternalHeaders(name, header.value(), exchange))) {
                into.put(name, configuration.getHeaderDeserializer().deserialize(name, header.value()));
            }
        }
    }

    Headers write(Map<String, Object> current, Exchange exchange) {
        Headers written = new RecordHeaders();
        Set<String> covered = new HashSet<>();
        if (current.get(KafkaHeaders.HEADERS) instanceof Headers original) {
            Map<String, Boolean> kept = new HashMap<>();
            for (Header header : original) {
                String name = header.key();
                if (kept.computeIfAbsent(name, unused -> isUnchanged(name, original, current, exchange))) {
                    add(written, header, exchange);
                    if (!isReserved(name)) {
                        covered.add(name);
                    }
                }
            }
        }
        current.forEach((name, value) -> {
            if (!covered.contains(name) && !belongsToCamel(name)) {
                byte[] bytes = encode(name, value, exchange);
                // Like camel-kafka, we leave out objects that have no form as bytes, such as a live HTTP request.
                if (bytes != null || value == null) {
                    add(written, new RecordHeader(name, bytes), exchange);
                }
            }
        });
        return written;
    }

    private static boolean belongsToCamel(String name) {
        return KafkaHeaders.belongsToCamel(name)
                && !name.equals(Exchange.BREADCRUMB_ID)
                && !TransformConstants.ERROR_NAMES.contains(name);
    }

    private boolean isUnchanged(String name, Headers original, Map<String, Object> current, Exchange exchange) {
        if (isReserved(name)) {
            return true;
        }
        if (!current.containsKey(name)) {
            return false;
        }
        Object value = current.get(name);
        return Arrays.equals(
                encode(name, value, exchange), original.lastHeader(name).value());
    }

    private void add(Headers written, Header header, Exchange exchange) {
        if (ownFilter == null
                || TransformConstants.ERROR_NAMES.contains(header.key())
                || !ownFilter.applyFilterToCamelHeaders(header.key(), header.value(), exchange)) {
            written.add(header);
        }
    }

    /** Numbers are written as text, which is how a step reads a header; camel-kafka would write them in binary. */
    private byte @Nullable [] encode(String name, @Nullable Object value, Exchange exchange) {
        if (value == null || value instanceof byte[]) {
            return (byte[]) value;
        } else if (ownSerializer) {
            return configuration.getHeaderSerializer().serialize(name, value);
        } else if (value instanceof CharSequence
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof UUID
                || value instanceof Temporal
                || value instanceof Enum) {
            return value.toString().getBytes(UTF_8);
        }
        return exchange.getContext().getTypeConverter().tryConvertTo(byte[].class, value);
    }
}
