package com.example;

import static io.github.cameltransform.route.Transform.compute;
import static io.github.cameltransform.route.Transform.field;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.el.ExpressionFactory;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jackson.JacksonDataFormat;

/** ApplicationsIT adds this to an example. It has a POJO edited, and then says what the host's settings are. */
public class HostReport extends RouteBuilder {
    public record Offer(BigDecimal unitPrice, LocalDate day) {}

    private static final Offer OFFER = new Offer(new BigDecimal("19.90"), LocalDate.of(2026, 1, 31));

    @Override
    public void configure() {
        ObjectMapper mapper = getContext().getRegistry().findSingleByType(ObjectMapper.class);
        List<Object> before = settings(mapper);
        JacksonDataFormat json = new JacksonDataFormat();
        json.setAutoDiscoverObjectMapper(true);

        // Only the host's mapper calls the field unit_price.
        from("file:texts?noop=true")
                .setBody(exchange -> OFFER)
                .setVariable("dear")
                .language("spark-sql", "unit_price > 19")
                .process(compute(field("value.twice", "value.unit_price * 2")).processor(getContext()))
                .marshal(json)
                .setVariable("edited", bodyAs(String.class))
                .setBody(constant("{\"price\":19.90}"))
                .unmarshal(json)
                .process(exchange -> exchange.getMessage().setBody(report(exchange, mapper, before)))
                .to("transform-topic:{{setting:report}}");
    }

    private static String report(Exchange exchange, ObjectMapper mapper, List<Object> before) throws IOException {
        return """
                dear: %s
                edited: %s
                el: %s
                jackson's limits are its defaults: %s
                the mapper is as it was: %s
                mapper: %s
                camel-jackson: %s
                """.formatted(
                        exchange.getVariable("dear"),
                        exchange.getVariable("edited"),
                        ExpressionFactory.newInstance().getClass().getName(),
                        limits(StreamReadConstraints.defaults(), StreamWriteConstraints.defaults())
                                .equals(limits(
                                        StreamReadConstraints.builder().build(),
                                        StreamWriteConstraints.builder().build())),
                        settings(mapper).equals(before),
                        mapper.writeValueAsString(OFFER),
                        exchange.getMessage().getBody());
    }

    /** A mapper's configurations are immutable, so any change to one replaces it. */
    private static List<Object> settings(ObjectMapper mapper) {
        return List.of(
                mapper.getSerializationConfig(),
                mapper.getDeserializationConfig(),
                mapper.getSerializerFactory(),
                List.copyOf(mapper.getRegisteredModuleIds()),
                mapper.getFactory().getParserFeatures(),
                mapper.getFactory().getGeneratorFeatures(),
                limits(
                        mapper.getFactory().streamReadConstraints(),
                        mapper.getFactory().streamWriteConstraints()));
    }

    private static List<Number> limits(StreamReadConstraints read, StreamWriteConstraints write) {
        return List.of(
                read.getMaxNestingDepth(),
                read.getMaxNumberLength(),
                read.getMaxStringLength(),
                read.getMaxNameLength(),
                read.getMaxDocumentLength(),
                write.getMaxNestingDepth());
    }
}
