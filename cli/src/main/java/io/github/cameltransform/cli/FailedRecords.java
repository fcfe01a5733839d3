package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonSyntaxException;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.route.Endpoints;
import io.github.cameltransform.settings.Address;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;

/** Does with a failed record what --errors or its policy says. */
final class FailedRecords {
    private FilePlan plan;
    private String inputName;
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

    /** Later failures are of this input of the same flow. */
    void reading(FilePlan source, String name) {
        plan = source;
        inputName = name;
    }

    /** Whether the run goes on after this failure. */
    boolean handles(TransformException failure) {
        return options.errors != null
                || plan.flow().policyFor(failure).onFailure() != OnFailure.FAIL
                || isUnfitRow(failure);
    }

    /** One row that does not fit should not cost the rest of a log, unless the user has chosen that. */
    private boolean isUnfitRow(TransformException failure) {
        Stage stage = plan.flow().stageOf(failure);
        Stage own = failure.step() == null ? plan.flow().firstStep() : stage;
        return !stage.errors().isChosen() && (own.typing() != null || failure.code() == ErrorCode.BAD_ROW);
    }

    /** False, if the record was only reported, so that the run must end as a failure. */
    boolean handle(Batch.Failure failed) {
        byte[] raw = failed.raw();
        long line = failed.line();
        TransformException failure = failed.cause();
        TransformRecord released = failed.released();
        String origin = line == 0 ? inputName + ", a released group" : inputName + ":" + line;
        ErrorPolicy policy = plan.flow().policyFor(failure);
        if (options.errors != null) {
            Map<String, Object> place = new LinkedHashMap<>();
            place.put("file", inputName);
            place.put("line", line == 0 ? null : line);
            place.put("key", released == null ? null : released.key());
            FailureReport.write(place, raw, failure, outputs.file(options.errors, LineFormat.VALUE));
        } else if (policy.onFailure() == OnFailure.SKIP) {
            console.say(origin + ": skipped: " + failure.getMessage());
        } else if (policy.onFailure() == OnFailure.DEAD_LETTER) {
            deadLetter(
                    raw,
                    released,
                    origin,
                    failure,
                    requireNonNull(policy.deadLetters(plan.flow().input())));
        } else if (isUnfitRow(failure)) {
            console.say(origin + ": " + failure.getMessage());
            return false;
        } else {
            throw new Stop(Stop.FAILED, origin + ": " + failure.getMessage());
        }
        return true;
    }

    private void deadLetter(
            byte[] raw,
            @Nullable TransformRecord released,
            String origin,
            TransformException failure,
            Address destination) {
        Map<String, Object> headers = TransformConstants.describe(failure);
        headers.put(TransformConstants.ERROR_ORIGIN, origin);
        TopicWriter kafka = Address.topicName(destination) == null ? null : outputs.kafka();
        if (kafka == null && !destination.isTopic()) {
            try {
                camel.sendBodyAndHeaders(Endpoints.resolve(destination, camel.getCamelContext()), raw, headers);
            } catch (RuntimeCamelException notSent) {
                Throwable cause = requireNonNullElse(notSent.getCause(), notSent);
                throw new Stop(
                        Stop.FAILED,
                        origin + ": " + failure.getMessage() + "\nand its dead letter was not sent: "
                                + cause.getMessage());
            }
            return;
        }
        TransformRecord record = released != null ? released : asArrived(raw);
        Map<String, @Nullable Object> properties =
                new LinkedHashMap<>(record.properties().storedMembers());
        properties.putAll(headers);
        TransformRecord letter = record.withProperties(Struct.of(properties));
        if (kafka != null) {
            kafka.sendDeadLetter(letter, destination, failure);
        } else {
            outputs.topic(destination.text(), LineFormat.ENVELOPE).write(LineFormat.ENVELOPE, letter);
        }
    }

    /** A line that is no record becomes the value, as text. */
    private TransformRecord asArrived(byte[] raw) {
        try {
            return plan.read(Json.parse(raw, 0, raw.length));
        } catch (JsonSyntaxException | TransformException unreadable) {
            return LineFormat.VALUE.read(Values.textOrBytes(raw), plan.topicName());
        }
    }
}
