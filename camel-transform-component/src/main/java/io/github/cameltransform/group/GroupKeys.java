package io.github.cameltransform.group;

import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Struct;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A key as text that is the same exactly when type and value are: 1 and 1.0 are one key, and 1, "1" and true are three.
 * It is JSON with sorted members. Bytes are Base64 after a mark that no JSON starts with.
 */
public final class GroupKeys {
    private static final String BYTES = "#";

    private GroupKeys() {}

    public static String of(@Nullable Object value) {
        if (Numbers.isLong(value)) {
            return String.valueOf(value);
        }
        return value instanceof byte[] bytes
                ? BYTES + Base64.getEncoder().encodeToString(bytes)
                : Json.text(canonical(value));
    }

    private static @Nullable Object canonical(@Nullable Object value) {
        BrokenJson.refuse(value);
        if (value instanceof Struct struct) {
            Map<String, @Nullable Object> members = new TreeMap<>();
            struct.forEach((name, member) -> members.put(name, canonical(member)));
            return Struct.of(members);
        } else if (value instanceof List<?> list) {
            List<@Nullable Object> elements = new ArrayList<>(list.size());
            list.forEach(element -> elements.add(canonical(element)));
            return elements;
        }
        return value instanceof Number number && !Numbers.isLong(number)
                ? Numbers.decimal(number).stripTrailingZeros()
                : value;
    }

    /** The value that a key stands for. */
    public static @Nullable Object value(String key) {
        return key.startsWith(BYTES) ? Base64.getDecoder().decode(key.substring(BYTES.length())) : Json.parse(key);
    }
}
