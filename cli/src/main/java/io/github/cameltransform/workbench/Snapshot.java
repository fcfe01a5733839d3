package io.github.cameltransform.workbench;

import io.github.cameltransform.format.Envelopes;
import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.StoredList;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A value as it was at one time, with its type. Unlike a record it can be kept, and to look at it never fails.
 *
 * @param leaf the JSON of what is neither a map nor a list
 */
record Snapshot(Type type, String leaf, Map<String, Snapshot> members, List<Snapshot> elements) {
    enum Type {
        TEXT,
        INTEGER,
        DOUBLE,
        DECIMAL,
        BOOLEAN,
        BYTES,
        DATE,
        TIME,
        TIMESTAMP,
        MAP,
        LIST,
        UNREADABLE,
        NULL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Deeper down, looking for a known part would cost more than it saves. */
    private static final int SHARED_DEPTH = 3;

    private static final int SHARED_LENGTH = 1000;

    /** The record's envelope. Of its parts, only the value is there when it is null. */
    static Snapshot ofRecord(TransformRecord record) {
        return ofRecord(record, null);
    }

    /** @param known large parts by their JSON, so that those which pass through many steps are taken apart once */
    static Snapshot ofRecord(TransformRecord record, @Nullable Map<String, Snapshot> known) {
        Map<String, Snapshot> parts = new LinkedHashMap<>();
        Envelopes.of(record).storedMembers().forEach((name, stored) -> {
            if (stored != null || name.equals("value")) {
                parts.put(name, of(stored, 0, known));
            }
        });
        return ofMembers(parts);
    }

    static Snapshot ofMembers(Map<String, Snapshot> members) {
        return new Snapshot(Type.MAP, "", members, List.of());
    }

    static Snapshot of(@Nullable Object stored) {
        return of(stored, 0, null);
    }

    private static Snapshot of(@Nullable Object stored, int depth, @Nullable Map<String, Snapshot> known) {
        if (known == null || depth > SHARED_DEPTH || !Json.isUnread(stored)) {
            return read(stored, depth, known);
        }
        String json = Json.text(stored);
        return json.length() < SHARED_LENGTH
                ? read(stored, depth, null)
                : known.computeIfAbsent(json, _ -> read(stored, depth, null));
    }

    private static Snapshot read(@Nullable Object stored, int depth, @Nullable Map<String, Snapshot> known) {
        try {
            Object value = Deferred.resolve(stored);
            if (depth > Json.MAX_DEPTH) {
                throw new TransformException(ErrorCode.OVER_LIMIT, Json.TOO_DEEP);
            } else if (value instanceof Struct struct) {
                Map<String, Snapshot> members = new LinkedHashMap<>();
                for (Map.Entry<String, ?> member : struct.storedMembers().entrySet()) {
                    members.put(member.getKey(), of(member.getValue(), depth + 1, known));
                }
                return ofMembers(members);
            } else if (value instanceof List<?> list) {
                List<Snapshot> elements = new ArrayList<>();
                for (int index = 0; index < list.size(); index++) {
                    elements.add(of(StoredList.stored(list, index), depth + 1, known));
                }
                return new Snapshot(Type.LIST, "", Map.of(), elements);
            }
            return new Snapshot(typeOf(value), Json.text(value), Map.of(), List.of());
        } catch (TransformException unreadable) {
            return new Snapshot(Type.UNREADABLE, "(" + unreadable.reason() + ")", Map.of(), List.of());
        }
    }

    private static Type typeOf(@Nullable Object value) {
        return switch (value) {
            case null -> Type.NULL;
            case BigDecimal _ -> Type.DECIMAL;
            case Number number -> Numbers.isFloating(number) ? Type.DOUBLE : Type.INTEGER;
            case LocalDate _ -> Type.DATE;
            case LocalTime _ -> Type.TIME;
            case Temporal _ -> Type.TIMESTAMP;
            case BrokenJson _ -> Type.UNREADABLE;
            case Boolean _ -> Type.BOOLEAN;
            case byte[] _ -> Type.BYTES;
            default -> Type.TEXT;
        };
    }

    boolean isLeaf() {
        return type != Type.MAP && type != Type.LIST;
    }

    /** Whether two leaves are the same as JSON, in which 2.50 is 2.5, and a time is text. */
    boolean isSameJson(Snapshot other) {
        return leaf.equals(other.leaf) || (isNumber() && other.isNumber() && number().compareTo(other.number()) == 0);
    }

    private boolean isNumber() {
        // No BigDecimal has a longer exponent.
        return (type == Type.INTEGER || type == Type.DOUBLE || type == Type.DECIMAL)
                && !leaf.matches(".*[eE][-+]?\\d{9,}");
    }

    private BigDecimal number() {
        return new BigDecimal(leaf);
    }

    /** An envelope with only those parts. */
    Snapshot only(Predicate<String> parts) {
        Map<String, Snapshot> kept = new LinkedHashMap<>(members);
        kept.keySet().removeIf(parts.negate());
        return ofMembers(kept);
    }

    /** Its JSON, or a start of that with at least so many characters. */
    String json(int least) {
        StringBuilder text = new StringBuilder();
        write(text, least);
        return text.toString();
    }

    private void write(StringBuilder text, int least) {
        if (isLeaf()) {
            text.append(leaf);
            return;
        }
        int first = text.append(type == Type.MAP ? '{' : '[').length();
        for (Map.Entry<String, Snapshot> member : members.entrySet()) {
            if (text.length() >= least) {
                return;
            }
            member.getValue()
                    .write(
                            text.append(text.length() > first ? "," : "")
                                    .append(Json.text(member.getKey()))
                                    .append(':'),
                            least);
        }
        for (Snapshot element : elements) {
            if (text.length() >= least) {
                return;
            }
            element.write(text.append(text.length() > first ? "," : ""), least);
        }
        text.append(type == Type.MAP ? '}' : ']');
    }
}
