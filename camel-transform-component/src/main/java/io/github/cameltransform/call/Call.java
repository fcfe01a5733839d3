package io.github.cameltransform.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonSyntaxException;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled call. It is safe to share between threads, and waits for its reply. */
public interface Call {
    /** Stands in for a call that has a fault. */
    Call NEVER_MADE = (record, needsReply) -> null;

    /** A header as it was described. */
    record Header(SourceText name, Template value) {}

    /**
     * Makes the call for a record.
     *
     * @param needsReply whether the reply is read
     * @return its stored value, or {@link Struct#MISSING} if there is none
     */
    @Nullable
    Object call(TransformRecord record, boolean needsReply);

    /** A call to a Camel endpoint. Without a body, it gets the record's value. */
    static Call toEndpoint(Callers.Endpoint endpoint, List<Header> headers, @Nullable Template body, Faults faults) {
        HeaderTemplates templates = new HeaderTemplates(headers, false, faults);
        JsonTemplate json = body == null ? null : new JsonTemplate(body, faults);
        return (record, needsReply) -> {
            Object content = json != null
                    ? new String(json.fill(record), UTF_8)
                    : record.value() == null ? null : Payload.encode(requireNonNull(record.storedValue()), true);
            return endpoint.send(content, templates.fill(record), needsReply);
        };
    }

    /** The JSON in a reply. */
    static @Nullable Object parse(byte[] reply, int limit, String from) {
        if (reply.length > limit) {
            throw new TransformException(
                    ErrorCode.OVER_LIMIT,
                    "the reply of " + from + " is over " + limit + " bytes, which is max-reply-bytes");
        }
        try {
            return Json.parse(reply, Json.skipByteOrderMark(reply, 0, reply.length), reply.length);
        } catch (JsonSyntaxException broken) {
            throw new TransformException(
                    ErrorCode.BAD_REPLY,
                    "the reply of " + from + " is "
                            + (reply.length == 0
                                    ? "empty"
                                    : "not JSON: " + broken.asFailure(0).reason()));
        }
    }
}
