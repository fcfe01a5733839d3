package io.github.cameltransform.group;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Aggregation by a script. A group's summary is the type of its last body, a space, and its list if the script has
 * rewritten that.
 *
 * @param ignoredKey as {@link GroupKeys} spells it
 */
public record ScriptGrouping(
        GroupScript script,
        boolean keepsMessages,
        String ignoredKey,
        @Nullable BodyType in,
        @Nullable BodyType out) implements Grouping {
    @Override
    public @Nullable Member admit(TransformRecord record, @Nullable String knownKey) {
        Object body = in == null ? record.value() : convert(record.value(), in, "convertInBodyToType");
        BrokenJson.refuse(body);
        GroupScript.Admitted message = script.admit(body, asText(record.properties()));
        String key = knownKey != null ? knownKey : GroupKeys.of(message.key());
        if (key.equals(ignoredKey)) {
            return null;
        }
        // Noted even if the result does not need it, as that setting may change while the group is open.
        BodyType type = in != null ? in : Numbers.isLong(body) ? BodyType.INT64 : BodyType.of(body);
        return new Member(key, group -> join(message, group, type, record));
    }

    private @Nullable TransformRecord join(
            GroupScript.Admitted message, Group group, @Nullable BodyType type, TransformRecord record) {
        String rewritten = rewritten(group);
        GroupScript.Outcome outcome = message.join(group, rewritten);
        if (outcome instanceof GroupScript.Released released) {
            return result(group, released, type, record.eventTime());
        }
        keep(group, (GroupScript.Kept) outcome, type, rewritten);
        return null;
    }

    private static void keep(Group group, GroupScript.Kept kept, @Nullable BodyType type, String rewritten) {
        if (kept.rewritten() != null) {
            group.dropItems();
        }
        if (kept.item() != null) {
            group.add(kept.item());
        }
        String list = requireNonNullElse(kept.rewritten(), rewritten);
        String name = type == null ? "" : type.name();
        group.setSummary(name.concat(" ").concat(list).getBytes(UTF_8));
    }

    private static String rewritten(Group group) {
        byte[] summary = group.summary();
        return summary == null || summary[summary.length - 1] == ' ' ? "" : summary(group)[1];
    }

    private static String[] summary(Group group) {
        return new String(requireNonNull(group.summary()), UTF_8).split(" ", 2);
    }

    @Override
    public TransformRecord release(Group group) {
        String[] summary = summary(group);
        BodyType type = summary[0].isEmpty() ? null : BodyType.valueOf(summary[0]);
        return result(group, script.release(group, summary[1]), type, null);
    }

    private TransformRecord result(
            Group group, GroupScript.Released message, @Nullable BodyType input, @Nullable Long eventTime) {
        Object body = message.body();
        if (out != null) {
            BodyType type = out == BodyType.INPUT ? input : out;
            if (type == null) {
                throw new TransformException(
                                ErrorCode.BAD_CONVERSION, "nothing can be converted to the type of the input's body")
                        .writing("convertOutBodyToType");
            }
            body = convert(body, type, "convertOutBodyToType");
        }
        return group.result(body, asText(message.attributes()), eventTime);
    }

    private static Object convert(@Nullable Object body, BodyType type, String option) {
        try {
            return type.convert(body);
        } catch (TransformException failure) {
            throw failure.writing(option);
        }
    }

    /** Text as it is, and all else as JSON; so bytes that are not text are Base64. */
    private static Struct asText(Struct properties) {
        if (properties.isEmpty()) {
            return properties;
        }
        Map<String, Object> texts = new LinkedHashMap<>();
        properties.storedMembers().forEach((name, stored) -> {
            Object value = Deferred.resolve(stored);
            boolean isText = value instanceof String || value instanceof byte[] || value instanceof Temporal;
            texts.put(name, isText ? requireNonNull(value) : Json.text(stored));
        });
        return Struct.of(texts);
    }

    @Override
    public void settle() {
        script.settle();
    }
}
