package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.pipeline.Address;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonSyntaxException;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.route.TransformConstants;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;

/** Does with a failed record what --errors or its policy says. */
final class FailedRecords {
    /** The header of a dead letter that gives its file and line. */
    private static final String ORIGIN = "CamelTransformErrorOrigin";

    private final FilePlan plan;
    private final String inputName;
    private final FileOptions options;
    private final Outputs outputs;
    private final ProducerTemplate camel;
    private final Console console;

    FailedRecords(
            FilePlan plan,
            String inputName,
            FileOptions options,
            Outputs outputs,
            CamelContext context,
            Console console) {
        this.plan = plan;
        this.inputName = inputName;
        this.options = options;
        this.outputs = outputs;
        this.camel = context.createProducerTemplate();
        this.console = console;
    }

    void handle(byte[] raw, long line, TransformException failure) {
        String origin = inputName + ":" + line;
        ErrorPolicy policy = plan.flow().policyFor(failure);
        if (options.errors != null) {
            write(
                    LineFormat.VALUE,
                    LineFormat.VALUE.read(report(raw, line, failure), null),
                    outputs.file(options.errors, LineFormat.VALUE));
        } else if (policy.onFailure() == OnFailure.SKIP) {
            console.say(origin + ": skipped: " + failure.getMessage());
        } else if (policy.onFailure() == OnFailure.DEAD_LETTER) {
            deadLetter(
                    raw,
                    origin,
                    failure,
                    requireNonNull(policy.deadLetters(plan.flow().input())));
        } else {
            throw new Stop(Stop.FAILED, origin + ": " + failure.getMessage());
        }
    }

    private Struct report(byte[] raw, long line, TransformException failure) {
        Map<String, @Nullable Object> report = new LinkedHashMap<>();
        report.put("file", inputName);
        report.put("line", line);
        report.put("step", failure.step());
        report.put("field", failure.field());
        report.put("code", failure.code().toString());
        report.put("reason", failure.reason());
        report.values().removeIf(Objects::isNull);
        try {
            report.put("record", Json.parse(raw, 0, raw.length));
        } catch (JsonSyntaxException broken) {
            Object content = Values.textOrBytes(raw);
            report.put(content instanceof String ? "text" : "base64", content);
        }
        return Struct.of(report);
    }

    private void deadLetter(byte[] raw, String origin, TransformException failure, Address destination) {
        Map<String, Object> headers = TransformConstants.describe(failure);
        headers.put(ORIGIN, origin);
        if (!destination.isTopic()) {
            try {
                camel.sendBodyAndHeaders(destination.text(), raw, headers);
            } catch (RuntimeCamelException notSent) {
                Throwable cause = requireNonNullElse(notSent.getCause(), notSent);
                throw new Stop(
                        Stop.FAILED,
                        origin + ": " + failure.getMessage() + "\nand its dead letter was not sent: "
                                + cause.getMessage());
            }
            return;
        }
        TransformRecord record = asArrived(raw);
        Map<String, @Nullable Object> properties =
                new LinkedHashMap<>(record.properties().storedMembers());
        properties.putAll(headers);
        write(
                LineFormat.ENVELOPE,
                record.withProperties(Struct.of(properties)),
                outputs.topic(destination.text(), LineFormat.ENVELOPE));
    }

    /** A line that is no record becomes the value, as text. */
    private TransformRecord asArrived(byte[] raw) {
        try {
            return plan.read(Json.parse(raw, 0, raw.length), plan.topicName());
        } catch (JsonSyntaxException | TransformException unreadable) {
            return LineFormat.VALUE.read(Values.textOrBytes(raw), plan.topicName());
        }
    }

    private static void write(LineFormat format, TransformRecord record, Sink sink) {
        JsonWriter line = new JsonWriter(1024);
        format.write(record, line);
        sink.write(line, 0, line.size());
    }
}
