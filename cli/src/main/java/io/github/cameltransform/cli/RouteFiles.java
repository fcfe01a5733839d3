package io.github.cameltransform.cli;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.format.RecordWriter;
import io.github.cameltransform.kafka.PendingSends;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.settings.Address;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.support.ProcessorEndpoint;
import org.jspecify.annotations.Nullable;

/** Lets routes write to the command's outputs. A line is flushed before its record is committed. */
final class RouteFiles {
    private static final Address OUTPUT = new Address(SourceText.of("--output", "command://output"));
    private static final Address ERRORS = new Address(SourceText.of("--errors", "command://errors"));

    private final FileOptions options;
    private final Outputs outputs;
    private final TopicWriter topics;
    private final LineFormat format;
    private final MessageRecords records;

    RouteFiles(Pipeline pipeline, FileOptions options, Outputs outputs, TopicWriter topics, CamelContext context)
            throws Exception {
        this.options = options;
        this.outputs = outputs;
        this.topics = topics;
        format = options.outputFormat(pipeline);
        records = new MessageRecords(context);
        context.addEndpoint(OUTPUT.text(), new ProcessorEndpoint(OUTPUT.text(), context, this::writeResult));
        context.addEndpoint(ERRORS.text(), new ProcessorEndpoint(ERRORS.text(), context, this::writeFailure));
    }

    /** The flow, with --output or standard output in place of an output that it lacks, and --errors for its policies. */
    Flow redirect(Flow flow, boolean last) {
        boolean toFile = (flow.output() == null && !flow.endsInEffect()) || (last && options.output != null);
        Flow redirected = new Flow(flow.place(), flow.input(), flow.stages(), toFile ? OUTPUT : flow.output());
        return options.errors == null
                ? redirected
                : redirected.withPolicies(
                        policy -> new ErrorPolicy(OnFailure.DEAD_LETTER, policy.retries(), ERRORS, policy.place()));
    }

    private void writeResult(Exchange exchange) throws Exception {
        TransformRecord record = records.read(exchange.getMessage());
        String destination = record.destinationTopic();
        if (destination != null) {
            topics.forDestinations(destination).process(exchange);
            return;
        }
        Sink sink = outputs.file(options.output, format);
        RecordWriter writer = outputs.writerFor(options.output);
        if (writer == null) {
            sink.write(format, record);
        } else {
            writeRow(writer, record, sink);
        }
        flushBeforeCommit(sink, exchange);
    }

    /** One route at a time, so that the header comes first. */
    private synchronized void writeRow(RecordWriter writer, TransformRecord record, Sink sink) {
        JsonWriter row = new JsonWriter(1024);
        writer.write(record, format, row, () -> {});
        sink.write(row, 0, row.size());
    }

    private void writeFailure(Exchange exchange) {
        Message message = exchange.getMessage();
        Map<String, @Nullable Object> place = new LinkedHashMap<>();
        place.put("topic", message.getHeader(KafkaHeaders.TOPIC));
        place.put("partition", message.getHeader(KafkaHeaders.PARTITION, Long.class));
        place.put("offset", message.getHeader(KafkaHeaders.OFFSET));
        place.put("line", message.getHeader(TransformConstants.LINE));
        // A released group or pair is not the record at that offset.
        place.put(
                "key",
                exchange.getFromEndpoint() == null ? records.read(message).key() : null);
        Sink sink = outputs.file(options.errors, LineFormat.VALUE);
        FailureReport.write(
                place,
                Payload.bytes(records.read(message).storedValue()),
                exchange.getProperty(Exchange.EXCEPTION_CAUGHT, TransformException.class),
                sink);
        flushBeforeCommit(sink, exchange);
    }

    private static void flushBeforeCommit(Sink sink, Exchange exchange) {
        PendingSends.Ticket ticket = PendingSends.ticket(exchange);
        if (ticket == null || !ticket.flushLater(sink)) {
            sink.flush();
        }
    }
}
