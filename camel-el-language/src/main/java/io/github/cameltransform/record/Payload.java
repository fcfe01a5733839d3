package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The bytes or text of a message's body or key. They are looked at only when a step reads them. */
public final class Payload extends Deferred {
    private final Object original;
    final boolean isKey;
    private @Nullable Object value;

    private Payload(Object original, boolean isKey) {
        this.original = original;
        this.isKey = isKey;
    }

    /** One JSON object, array, number or boolean is that value; anything else is plain text or bytes. */
    public static Payload ofBody(Object bytesOrText) {
        return new Payload(bytesOrText, false);
    }

    /** Only a JSON object is structured, so the keys 007 and 7 stay different. */
    public static Payload ofKey(Object bytesOrText) {
        return new Payload(bytesOrText, true);
    }

    public boolean isText() {
        return original instanceof String;
    }

    @Override
    protected Object decode() {
        if (value == null) {
            value = read();
        }
        return value;
    }

    private Object read() {
        byte[] bytes = original instanceof String text ? text.getBytes(UTF_8) : (byte[]) original;
        int start = Json.skipByteOrderMark(bytes, 0, bytes.length);
        while (start < bytes.length && Json.isSpace(bytes[start])) {
            start++;
        }
        int first = start < bytes.length ? bytes[start] : 0;
        if (first == '{' || (!isKey && "[tf-0123456789".indexOf(first) >= 0)) {
            try {
                return requireNonNull(resolve(Json.parse(bytes, start, bytes.length)));
            } catch (JsonSyntaxException broken) {
                if (first == '{' && !isKey) {
                    return new BrokenJson(plain(), broken);
                }
            }
        } else if (!isKey && isUtf16Object(bytes)) {
            return new BrokenJson(plain(), new JsonSyntaxException(0, "the text is UTF-16, not UTF-8"));
        }
        return plain();
    }

    /** Taken for plain bytes, such a body would pass drop-fields with all its fields. */
    private static boolean isUtf16Object(byte[] bytes) {
        return bytes.length >= 4
                && bytes[0] <= 0
                && new String(bytes, 0, Math.min(bytes.length, 64), StandardCharsets.UTF_16)
                        .strip()
                        .startsWith("{");
    }

    /** The payload as text, or as bytes if it is not text, whatever JSON it may hold. */
    public Object plain() {
        return original instanceof byte[] bytes ? Values.textOrBytes(bytes) : original;
    }

    /**
     * A new value for this payload, as bytes or as text. Text is written raw, not as a JSON string.
     *
     * @return bytes, if the value is bytes, whatever was asked for
     */
    public static Object encode(Object stored, boolean asText) {
        Object content = stored instanceof Payload payload ? payload.original : resolve(stored);
        if (content instanceof BrokenJson broken) {
            content = broken.content();
        }
        if (content instanceof byte[] bytes) {
            return stored instanceof Payload && asText ? Values.textOrBytes(bytes) : bytes.clone();
        }
        if (content instanceof Struct || content instanceof List) {
            Object nested = content;
            return JsonWriter.render(writer -> writer.value(nested), 256, asText);
        }
        String text = content instanceof Number ? Json.text(content) : Values.text(content);
        return asText ? text : text.getBytes(UTF_8);
    }

    /** A key or a value as Kafka holds it. */
    public static byte @Nullable [] bytes(@Nullable Object stored) {
        if (stored == null || stored instanceof byte[]) {
            return (byte[]) stored;
        }
        return !(stored instanceof Payload) && resolve(stored) == null ? null : (byte[]) encode(stored, false);
    }

    /** Like {@link #encode}, in this payload's form. An edit of its object keeps the white space around it too. */
    @SuppressWarnings("ReferenceEquality")
    public Object replacement(Object stored) {
        if (stored instanceof EditedObject edited && edited.base == value && edited.base instanceof JsonObject base) {
            Consumer<JsonWriter> content = writer -> {
                writer.copy(base.bytes, 0, base.start);
                base.write(edited, writer);
                writer.copy(base.bytes, base.end, base.bytes.length);
            };
            return JsonWriter.render(content, base.bytes.length + 256, isText());
        }
        return encode(stored, isText());
    }
}
