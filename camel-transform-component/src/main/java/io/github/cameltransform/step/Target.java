package io.github.cameltransform.step;

import io.github.cameltransform.call.Call;
import io.github.cameltransform.call.Callers;
import io.github.cameltransform.call.HttpCall;
import io.github.cameltransform.call.Limits;
import io.github.cameltransform.call.Template;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.settings.Address;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options that say what a step calls, and how. They stand among the step's own. */
public record Target(
        SourceText place,

        @Option(doc = "An HTTP address. `#{expression}` fills in one path segment or query value.", code = true)
        @Nullable
        SourceText url,

        @Option(doc = "A Camel endpoint URI or a topic, in place of `url`.") @Nullable
        Address endpoint,

        @Option(
                doc = "Without it, `post` if there is a `body` or the step is `each`, and otherwise `get`.",
                anyCase = true)
        HttpCall.@Nullable Method method,

        @Option(
                doc = "JSON with `#{expression}` in it. Without it, the record's value, where a body is sent.",
                code = true)
        @Nullable
        SourceText body,

        @Option(doc = "Names, and text with `#{expression}` in it. The record's own headers are not sent.", code = true)
        Map<SourceText, SourceText> headers,

        @Option(doc = "For one HTTP attempt, from connecting to the reply's last byte. Without it, `10s`.") @Nullable
        Duration timeout,

        @Option(doc = "Further HTTP attempts, [with pauses](calls.md#failures). Without it, 3.", least = 0) @Nullable
        Integer retries,

        @Option(
                doc =
                        "How many calls may be [in flight](calls.md#calls-in-flight), up to 1,000. Without it, 64 for a `url` and 1 for an `endpoint`.")
        @Nullable
        Integer concurrency,

        @Option(doc = "The most that is read of a reply in bytes or text. Without it, 4 MiB.") @Nullable
        Integer maxReplyBytes) {

    Limits limits() {
        return Limits.DEFAULT
                .with(null, null, endpoint == null ? null : 1, null)
                .with(timeout, retries, concurrency, maxReplyBytes);
    }

    /** Checks the options. Without a body and a method, an HTTP call has the usual method. */
    Call compile(HttpCall.Method usual, StepContext context) {
        List<Call.Header> filled = new ArrayList<>();
        headers.forEach((name, value) -> filled.add(new Call.Header(name, context.template(value))));
        Template json = body == null ? null : context.template(body);
        Template address = url == null ? null : context.template(url);
        limits().check(place, context.faults());
        try {
            if (address != null && endpoint == null) {
                HttpCall.Method chosen = method != null ? method : json != null ? HttpCall.Method.POST : usual;
                if (json == null && chosen.takesBody()) {
                    json = Template.of(new Template.Hole(place.derive("value", _ -> 0), TransformRecord::value, null));
                }
                return new HttpCall(chosen, address, filled, json, limits(), context.callers(), context.faults());
            } else if (url == null && endpoint != null) {
                return Call.toEndpoint(checked(endpoint, context), filled, json, context.faults());
            }
            context.fault(place.fault(url == null ? "missing-option" : "bad-option", "give either url or endpoint"));
        } catch (LoadException wrong) {
            wrong.diagnostics().forEach(context::fault);
        }
        return Call.NEVER_MADE;
    }

    /** A stand-in if the address has a fault, so that the body and the headers are still checked. */
    private Callers.Endpoint checked(Address address, StepContext context) {
        try {
            checkEndpoint(address, context);
            return context.callers().endpoint(address, limits().replyBytes(), context.secrets());
        } catch (LoadException wrong) {
            wrong.diagnostics().forEach(context::fault);
            return (content, names, needsReply) -> null;
        }
    }

    private void checkEndpoint(Address address, StepContext context) {
        if (address.text().contains("#{")) {
            throw new LoadException(address.source()
                    .fault("bad-endpoint", "a record cannot choose the endpoint or its options")
                    .withHint("send the value in body or headers"));
        } else if (address.text().matches("(?is)https?:.*")) {
            throw new LoadException(address.source().fault("bad-endpoint", "give an HTTP address as url"));
        } else if (method != null || timeout != null || retries != null) {
            context.fault(place.fault("bad-option", "method, timeout and retries are for a url")
                    .withHint("an endpoint has options of its own, and errors.retries"));
        }
    }
}
