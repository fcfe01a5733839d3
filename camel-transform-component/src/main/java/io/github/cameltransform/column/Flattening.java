package io.github.cameltransform.column;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.StoredList;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.step.Borrowed;
import io.github.cameltransform.step.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives what is nested in a row names at its top level: parent + left + key or index + right. */
@Borrowed
public record Flattening(
        @Option(doc = "Whether it is on.", fallback = "false")
        boolean active,

        @Option(doc = "How many levels are opened. The default, or 0, is all.", least = 0) @Nullable
        Integer depth,

        @Option(doc = "For objects, which stay whole without it.") @Nullable
        Strategy mapFlatteningStrategy,

        @Option(doc = "For arrays, which stay whole without it.") @Nullable
        Strategy sliceFlatteningStrategy) {
    @Borrowed
    public record Strategy(
            @Option(doc = "Goes before the key or index.") @Nullable
            SourceText left,

            @Option(doc = "Goes after it.") @Nullable SourceText right) {
        String name(String parent, Object child) {
            return parent + (left == null ? "" : left.text()) + child + (right == null ? "" : right.text());
        }
    }

    /** In place of two values with one name. It fails the row only if something reads it. */
    private static final Deferred CLASH = new Deferred() {
        @Override
        protected Object decode() {
            throw new TransformException(ErrorCode.NAME_CLASH, "flattening gives two values this name");
        }
    };

    Struct apply(Struct row) {
        if (!active) {
            return row;
        }
        Map<String, @Nullable Object> flat = new LinkedHashMap<>();
        int levels = depth == null || depth == 0 ? Integer.MAX_VALUE : depth;
        boolean opened = false;
        for (Map.Entry<String, ?> member : row.storedMembers().entrySet()) {
            opened |= add(member.getKey(), member.getValue(), levels, flat);
        }
        // A copy of a row of CSV would no longer find its names in another letter case.
        return opened ? Struct.of(flat) : row;
    }

    /** Says whether the value was opened. An empty object or array stays, as nothing else would show it. */
    private boolean add(String name, @Nullable Object stored, int levels, Map<String, @Nullable Object> flat) {
        Object value = levels > 0 ? Deferred.resolve(stored) : null;
        Strategy maps = mapFlatteningStrategy;
        if (maps != null && value instanceof Struct struct && !struct.isEmpty()) {
            struct.storedMembers().forEach((key, member) -> add(maps.name(name, key), member, levels - 1, flat));
        } else if (sliceFlatteningStrategy != null && value instanceof List<?> list && !list.isEmpty()) {
            for (int index = 0; index < list.size(); index++) {
                add(sliceFlatteningStrategy.name(name, index), StoredList.stored(list, index), levels - 1, flat);
            }
        } else {
            flat.put(name, flat.containsKey(name) ? CLASH : stored);
            return false;
        }
        return true;
    }
}
