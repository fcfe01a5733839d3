package io.github.cameltransform.record;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object as positions in its bytes. Of members with one name the last is read, and an edit reaches all. */
final class JsonObject extends Struct {
    /** For each member: its name's tag, where the name starts inside its quotes, and the start and end of its value. */
    static final int STRIDE = 4;

    private static final int NOWHERE = Integer.MAX_VALUE;

    final byte[] bytes;
    final int start;
    final int end;
    private final int[] spans;
    private final int used;
    private final boolean escapedNames;

    /** Objects and arrays that were read, so that a second path through them does not scan them again. */
    private @Nullable Object @Nullable [] containers;

    private @Nullable NameCensus census;

    JsonObject(byte[] bytes, int start, int end, int[] spans, int used, boolean escapedNames) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.spans = spans;
        this.used = used;
        this.escapedNames = escapedNames;
    }

    /** The last member with this name before the given one, or a negative number. */
    private int find(FieldName name, int before) {
        int[] index = spans;
        int tag = name.tag;
        for (int member = before - STRIDE; member >= 0; member -= STRIDE) {
            if (index[member] == tag && hasName(member, name)) {
                return member;
            }
        }
        return -1;
    }

    private boolean hasName(int member, FieldName name) {
        return escapedNames ? name(member).equals(name.text()) : name.isAt(bytes, spans[member + 1]);
    }

    private String name(int member) {
        return JsonSpan.string(bytes, spans[member + 1], nameEnd(member));
    }

    private int nameEnd(int member) {
        int nameEnd = spans[member + 2] - 1;
        while (bytes[nameEnd] != '"') {
            nameEnd--;
        }
        return nameEnd;
    }

    private JsonSpan span(int member) {
        return new JsonSpan(bytes, spans[member + 2], spans[member + 3]);
    }

    @Override
    public @Nullable Object member(FieldName name) {
        int member = find(name, used);
        if (member < 0) {
            return null;
        }
        int valueStart = spans[member + 2];
        if (bytes[valueStart] != '{' && bytes[valueStart] != '[') {
            return JsonSpan.decode(bytes, valueStart, spans[member + 3]);
        }
        @Nullable Object[] known = containers;
        if (known == null) {
            known = new Object[used / STRIDE];
            containers = known;
        }
        Object container = known[member / STRIDE];
        if (container == null) {
            container = JsonSpan.decode(bytes, valueStart, spans[member + 3]);
            known[member / STRIDE] = container;
        }
        return container;
    }

    @Override
    public Object stored(FieldName name) {
        int member = find(name, used);
        return member < 0 ? MISSING : span(member);
    }

    @Override
    public Map<String, @Nullable Object> storedMembers() {
        Map<String, @Nullable Object> members = new LinkedHashMap<>(used / 2 + 4);
        for (int member = 0; member < used; member += STRIDE) {
            members.put(name(member), span(member));
        }
        return members;
    }

    @Override
    public @Nullable Object[] pick(Header wanted) {
        FieldName[] names = wanted.names;
        @Nullable Object[] picked = new Object[names.length];
        Arrays.fill(picked, MISSING);
        // Members mostly come in the header's order, and then no name needs hashing.
        int next = 0;
        for (int member = 0; member < used; member += STRIDE) {
            int index = next < names.length && spans[member] == names[next].tag && hasName(member, names[next])
                    ? next
                    : escapedNames
                            ? wanted.indexOf(name(member))
                            : wanted.indexOf(bytes, spans[member + 1], nameEnd(member), spans[member]);
            if (index >= 0) {
                picked[index] = span(member);
                next = index + 1;
            }
        }
        return picked;
    }

    @Override
    int position(FieldName name) {
        return find(name, used);
    }

    @Override
    int mostSpellings(FieldName name) {
        NameCensus known = census;
        if (known == null) {
            long once = 0;
            long twice = 0;
            for (int member = 0; member < used; member += STRIDE) {
                long bit = NameCensus.bit(spans[member]);
                twice |= once & bit;
                once |= bit;
            }
            known = new NameCensus(once, twice);
            census = known;
        }
        return known.count(name);
    }

    @Override
    List<FieldName> otherSpellings(FieldName name) {
        List<FieldName> found = List.of();
        int[] index = spans;
        int shared = name.sharedTagBits();
        int tag = name.tag & shared;
        for (int member = 0; member < used; member += STRIDE) {
            if ((index[member] & shared) == tag && !(index[member] == name.tag && hasName(member, name))) {
                String other = name(member);
                found = name.isOtherSpelling(other) ? name.addSpelling(found, other) : found;
            }
        }
        return found;
    }

    @Override
    boolean isRepeated(FieldName name) {
        return find(name, find(name, used)) >= 0;
    }

    @Override
    public boolean isEmpty() {
        return used == 0;
    }

    /** Copies this object's bytes with the edits spliced in. New members go last. */
    void write(EditedObject edited, JsonWriter writer) {
        EditedObject[] edits = edited.edits();
        int copied = start;
        // For each edit, the first member that it has yet to reach; past the last when it is done.
        int[] due = new int[edits.length];
        for (int index = 0; index < edits.length; index++) {
            due[index] = findFrom(edits[index].name, 0);
        }
        int removedAtStart = 0;
        for (int index = earliest(due); due[index] < used; index = earliest(due)) {
            int member = due[index];
            Object content = edits[index].content;
            if (content != MISSING) {
                writer.copy(bytes, copied, spans[member + 2]);
                writer.value(content);
                copied = spans[member + 3];
            } else if (member > removedAtStart) {
                // The member goes with the comma before it.
                writer.copy(bytes, copied, spans[member - 1]);
                copied = spans[member + 3];
            } else {
                // It is first, so it goes with the comma after it.
                writer.copy(bytes, copied, spans[member + 1] - 1);
                removedAtStart += STRIDE;
                copied = removedAtStart < used ? spans[removedAtStart + 1] - 1 : spans[member + 3];
            }
            due[index] = Math.min(used, findFrom(edits[index].name, member + STRIDE));
        }
        int afterMembers = used > 0 ? spans[used - 1] : start + 1;
        writer.copy(bytes, copied, afterMembers);
        boolean afterAnother = removedAtStart < used;
        for (int index = 0; index < edits.length; index++) {
            if (due[index] == NOWHERE && edits[index].content != MISSING) {
                writer.member(afterAnother, edits[index].name, edits[index].content);
                afterAnother = true;
            }
        }
        writer.copy(bytes, afterMembers, end);
    }

    private int findFrom(FieldName name, int first) {
        int[] index = spans;
        int tag = name.tag;
        for (int member = first; member < used; member += STRIDE) {
            if (index[member] == tag && hasName(member, name)) {
                return member;
            }
        }
        return NOWHERE;
    }

    private static int earliest(int[] members) {
        int earliest = 0;
        for (int index = 1; index < members.length; index++) {
            earliest = members[index] < members[earliest] ? index : earliest;
        }
        return earliest;
    }
}
