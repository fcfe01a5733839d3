package io.github.cameltransform.camel;

import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** The names of camel-kafka's headers. They differ between Camel versions, so they are read from the running one. */
public final class KafkaHeaders {
    public static final String KEY = name("KEY");
    public static final String TOPIC = name("TOPIC");
    public static final String OVERRIDE_TOPIC = name("OVERRIDE_TOPIC");
    public static final String TIMESTAMP = name("TIMESTAMP");

    public static final String OVERRIDE_TIMESTAMP = name("OVERRIDE_TIMESTAMP");
    public static final String PARTITION = name("PARTITION");
    public static final String PARTITION_KEY = name("PARTITION_KEY");
    public static final String OFFSET = name("OFFSET");
    public static final String HEADERS = name("HEADERS");

    /** Goes before the name of a property, such as camelCount, that could steer Camel as a header. */
    public static final String ESCAPE = "CamelTransformProperty.";

    private static final List<String> PREFIXES = List.of("Camel", "kafka.", "org.apache.camel.");

    private KafkaHeaders() {}

    /** Where a message was read from, if that was Kafka or it is a row of another. */
    public static @Nullable String origin(Message message) {
        Object offset = message.getHeader(OFFSET);
        String record = offset == null ? null : origin(message.getHeader(TOPIC), message.getHeader(PARTITION), offset);
        Object line = message.getHeader(TransformConstants.LINE);
        if (line == null) {
            return record;
        }
        Object whole = record != null ? record : message.getHeader(Exchange.FILE_NAME_CONSUMED);
        return (whole == null ? "" : whole + ", ") + "line " + line;
    }

    public static String origin(Object topic, Object partition, Object offset) {
        return "topic " + topic + ", partition " + partition + ", offset " + offset;
    }

    private static String name(String constant) {
        try {
            // By reflection, as javac would inline the value that the constant had when we were built.
            return (String) Class.forName("org.apache.camel.component.kafka.KafkaConstants")
                    .getField(constant)
                    .get(null);
        } catch (ReflectiveOperationException noCamelKafka) {
            return "kafka." + constant;
        }
    }

    /** Whether Camel, which ignores letter case, could take a header for one of its own. */
    public static boolean couldSteerCamel(String name) {
        for (String prefix : PREFIXES) {
            if (name.regionMatches(true, 0, prefix, 0, prefix.length())) {
                return !name.equals(TransformConstants.RESULT_ID);
            }
        }
        return false;
    }

    /** Whether a header is Camel's own, and so no property of the record. */
    public static boolean belongsToCamel(String name) {
        for (String prefix : PREFIXES) {
            if (name.startsWith(prefix)) {
                return !name.equals(TransformConstants.RESULT_ID);
            }
        }
        return name.equals(Exchange.BREADCRUMB_ID);
    }
}
