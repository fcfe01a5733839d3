package io.github.cameltransform.camel;

import org.apache.camel.Exchange;

/** The names of camel-kafka's headers. They differ between Camel versions, so they are read from the running one. */
public final class KafkaHeaders {
    public static final String KEY = name("KEY");
    public static final String TOPIC = name("TOPIC");
    public static final String OVERRIDE_TOPIC = name("OVERRIDE_TOPIC");
    public static final String TIMESTAMP = name("TIMESTAMP");

    private KafkaHeaders() {}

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

    /** Whether a header is Camel's own, and so no property of the record. */
    public static boolean belongsToCamel(String name) {
        return name.startsWith("Camel")
                || name.startsWith("kafka.")
                || name.startsWith("org.apache.camel.")
                || name.equals(Exchange.BREADCRUMB_ID);
    }
}
