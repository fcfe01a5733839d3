package io.github.cameltransform.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.TransformConstants;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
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

    /** Whether a header is neither a property of the record nor one that a route is meant to pass on. */
    private static boolean isCamels(String name) {
        return KafkaHeaders.belongsToCamel(name)
                && !name.equals(Exchange.BREADCRUMB_ID)
                && !TransformConstants.ERROR_NAMES.contains(name);
    }

    /** Whoever wrote a record must not steer the route. So Camel's own names pass by unseen, and their like is escaped. */
    private static @Nullable String inMessage(String name) {
        if (isCamels(name)) {
            return null;
        }
        return KafkaHeaders.couldSteerCamel(name) && !KafkaHeaders.belongsToCamel(name)
                ? KafkaHeaders.ESCAPE + name
                : name;
    }

    void read(Headers from, Map<String, Object> into, Exchange exchange) {
        for (Header header : from) {
            String name = header.key();
            String shown = inMessage(name);
            if (shown != null
                    && (ownFilter == null || !ownFilter.applyFilterToExternalHeaders(name, header.value(), exchange))) {
                into.put(shown, configuration.getHeaderDeserializer().deserialize(name, header.value()));
            }
        }
    }

    Headers write(Map<String, Object> current, Exchange exchange) {
        Headers written = new RecordHeaders();
        // A map that ignores letter case may have changed a name's.
        Map<String, Boolean> unchanged =
                current instanceof LinkedHashMap ? new HashMap<>() : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (current.get(KafkaHeaders.HEADERS) instanceof Headers original) {
            for (Header header : original) {
                String name = header.key();
                String shown = inMessage(name);
                if (shown == null
                        || unchanged.computeIfAbsent(
                                shown,
                                _ -> current.containsKey(shown)
                                        && Arrays.equals(
                                                encode(name, current.get(shown), exchange),
                                                original.lastHeader(name).value()))) {
                    add(written, header, exchange);
                }
            }
        }
        current.forEach((shown, value) -> {
            boolean escaped = shown.startsWith(KafkaHeaders.ESCAPE);
            if (!unchanged.getOrDefault(shown, false) && (escaped || !isCamels(shown))) {
                String name = escaped ? shown.substring(KafkaHeaders.ESCAPE.length()) : shown;
                byte[] bytes = encode(name, value, exchange);
                // Like camel-kafka, we leave out objects that have no form as bytes, such as a live HTTP request.
                if (bytes != null || value == null) {
                    add(written, new RecordHeader(name, bytes), exchange);
                }
            }
        });
        return written;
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
