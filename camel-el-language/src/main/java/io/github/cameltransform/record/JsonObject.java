package io.github.cameltransform.record;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object as positions in its bytes. Of members with one name the last is read, and an edit reaches all. */
final class JsonObject extends Struct {
    /** For each member: the start and end of its name, inside the quotes, and of its value. */
    static final int STRIDE = 4;

    final byte[] bytes;
    final int start;
    final int end;
    private final int[] spans;
    private final int used;
    private final boolean escapedNames;

    /** Objects and arrays that were read, so that a second path through them does not scan them again. */
    private @Nullable Object @Nullable [] containers;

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
        byte[] wanted = name.utf8;
        int member = before - STRIDE;
        for (; member >= 0; member -= STRIDE) {
            int length = spans[member + 1] - spans[member];
            // An escape makes a name longer than its text, never shorter.
            if (escapedNames
                    ? length >= wanted.length && hasEscapedName(member, name)
                    : length == wanted.length && startsWith(spans[member], wanted)) {
                break;
            }
        }
        return member;
    }

    private boolean startsWith(int position, byte[] wanted) {
        // From the end, where names of one length such as field1 and field2 tend to differ.
        for (int index = wanted.length - 1; index >= 0; index--) {
            if (bytes[position + index] != wanted[index]) {
                return false;
            }
        }
        return true;
    }

    private boolean hasEscapedName(int member, FieldName name) {
        int nameEnd = spans[member + 1];
        return ByteSearch.indexOf(bytes, '\\', spans[member], nameEnd) < nameEnd
                ? name(member).equals(name.text())
                : nameEnd - spans[member] == name.utf8.length && startsWith(spans[member], name.utf8);
    }

    private String name(int member) {
        return JsonSpan.string(bytes, spans[member], spans[member + 1]);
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
    public List<FieldName> inOrder(Map<String, FieldName> names) {
        @Nullable FieldName[] byPosition = new FieldName[used / STRIDE];
        for (FieldName name : names.values()) {
            int member = find(name, used);
            if (member >= 0) {
                byPosition[member / STRIDE] = name;
            }
        }
        List<FieldName> present = new ArrayList<>(names.size());
        for (FieldName name : byPosition) {
            if (name != null) {
                present.add(name);
            }
        }
        return present;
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
    void write(EditedObject.Edit[] edits, JsonWriter writer) {
        EditedObject.@Nullable Edit @Nullable [] byMember = null;
        EditedObject.Edit[] additions = new EditedObject.Edit[edits.length];
        int added = 0;
        for (EditedObject.Edit edit : edits) {
            int member = find(edit.name(), used);
            if (member < 0 && edit.stored() != MISSING) {
                additions[added++] = edit;
            }
            for (; member >= 0; member = find(edit.name(), member)) {
                if (byMember == null) {
                    byMember = new EditedObject.Edit[used / STRIDE];
                }
                byMember[member / STRIDE] = edit;
            }
        }
        int copied = start;
        boolean anyWritten = byMember == null && used > 0;
        for (int member = 0; byMember != null && member < used; member += STRIDE) {
            EditedObject.Edit edit = byMember[member / STRIDE];
            if (edit == null) {
                anyWritten = true;
            } else if (edit.stored() != MISSING) {
                writer.copy(bytes, copied, spans[member + 2]);
                writer.value(edit.stored());
                copied = spans[member + 3];
                anyWritten = true;
            } else if (anyWritten) {
                // The member goes with the comma before it.
                writer.copy(bytes, copied, spans[member - 1]);
                copied = spans[member + 3];
            } else {
                // It is first, so it goes with the comma after it.
                writer.copy(bytes, copied, spans[member] - 1);
                copied = member + STRIDE < used ? spans[member + STRIDE] - 1 : spans[member + 3];
            }
        }
        int afterMembers = used > 0 ? spans[used - 1] : start + 1;
        writer.copy(bytes, copied, afterMembers);
        for (int index = 0; index < added; index++) {
            writer.member(anyWritten || index > 0, additions[index].name().text(), additions[index].stored());
        }
        writer.copy(bytes, afterMembers, end);
    }
}
