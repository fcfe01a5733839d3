package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The member names that many {@link Row}s share. Finding one takes the same time however many there are. */
public final class Header {
    private static final int AMBIGUOUS = -2;

    final FieldName[] names;

    private final Map<String, Integer> lowerCasePositions = new HashMap<>();

    /** An open hash table over the names' bytes. It holds positions plus one, and 0 where it is empty. */
    private final int[] slots;

    /** The same over their texts. A HashMap's calls of hashCode and equals showed in profiles. */
    private final int[] textSlots;

    private final boolean anyCase;

    /** The header before any name was spelled anew. */
    private final Header original;

    private final Map<String, Header> respelled = new ConcurrentHashMap<>();

    private Header(List<String> names, boolean anyCase, @Nullable Header original) {
        this.original = original != null ? original : this;
        this.anyCase = anyCase;
        this.names = names.stream().map(FieldName::constant).toArray(FieldName[]::new);
        slots = new int[Integer.highestOneBit(names.size() + 1) * 8];
        textSlots = new int[slots.length];
        for (int index = 0; index < names.size(); index++) {
            enter(textSlots, slot(names.get(index).hashCode()), index);
            lowerCasePositions.merge(lowerCase(names.get(index)), index, (first, second) -> AMBIGUOUS);
            byte[] bytes = names.get(index).getBytes(UTF_8);
            enter(slots, slot(bytes, 0, bytes.length), index);
        }
    }

    private static void enter(int[] table, int firstSlot, int index) {
        int slot = firstSlot;
        while (table[slot] != 0) {
            slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = index + 1;
    }

    /** The names must all differ. */
    public static Header of(List<String> names) {
        return new Header(names, false, null);
    }

    /** A header that a person typed: a name that it lacks is looked for in another letter case. */
    public static Header ofAnyCase(List<String> names) {
        return new Header(names, true, null);
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private int slot(byte[] bytes, int start, int end) {
        int hash = 0;
        for (int position = start; position < end; position++) {
            hash = hash * 31 + bytes[position];
        }
        return slot(hash);
    }

    private int slot(int hash) {
        return (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }

    public int size() {
        return names.length;
    }

    public String name(int index) {
        return names[index].text();
    }

    /** The position of exactly this name, or a negative number. */
    public int indexOf(String name) {
        for (int slot = slot(name.hashCode()); textSlots[slot] != 0; slot = (slot + 1) & (textSlots.length - 1)) {
            if (name.equals(names[textSlots[slot] - 1].text())) {
                return textSlots[slot] - 1;
            }
        }
        return -1;
    }

    /** The same for a member's name in JSON, which has no escapes and ends at its quote. */
    int indexOf(byte[] bytes, int start, int end, int tag) {
        for (int slot = slot(bytes, start, end); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            FieldName name = names[slots[slot] - 1];
            if (name.tag == tag && name.isAt(bytes, start)) {
                return slots[slot] - 1;
            }
        }
        return -1;
    }

    /** The position of the field that the name means, or a negative number. */
    public int find(FieldName name) {
        int index = indexOf(name.text());
        // A name that ignores case has rules of its own.
        if (index >= 0 || !anyCase || name.ignoresCase) {
            return index;
        }
        index = lowerCasePositions.getOrDefault(lowerCase(name.text()), -1);
        if (index == AMBIGUOUS) {
            throw new TransformException(
                    ErrorCode.NAME_CLASH, "the header has " + name + " in several other letter cases");
        }
        return index;
    }

    /** How many of the names differ from this one in letter case at most; 2 stands for several. */
    int spellings(FieldName name) {
        int index = lowerCasePositions.getOrDefault(lowerCase(name.text()), -1);
        return index == AMBIGUOUS ? 2 : index < 0 ? 0 : 1;
    }

    List<FieldName> otherSpellings(FieldName name) {
        List<FieldName> found = List.of();
        for (FieldName other : names) {
            found = name.isOtherSpelling(other.text()) ? name.addSpelling(found, other.text()) : found;
        }
        return found;
    }

    /** A new map of the names, and of what stands at their positions. */
    Map<String, @Nullable Object> members(IntFunction<@Nullable Object> storedAt) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>(names.length * 2 + 4);
        for (int index = 0; index < names.length; index++) {
            members.put(name(index), storedAt.apply(index));
        }
        return members;
    }

    /** The name as this header has it; itself, if it has none such. */
    FieldName own(FieldName name) {
        int index = anyCase ? find(name) : -1;
        return index < 0 ? name : names[index];
    }

    /** Whether an edit has given this name's field another spelling. */
    boolean hasRespelled(FieldName name) {
        return original != this && original.indexOf(name.text()) >= 0 && indexOf(name.text()) < 0;
    }

    /** This header, with the name that this one finds written as it is. */
    Header spelledAs(FieldName name) {
        int index = anyCase ? find(name) : -1;
        if (index < 0 || names[index].equals(name)) {
            return this;
        }
        return respelled.computeIfAbsent(name.text(), text -> {
            List<String> changed = new ArrayList<>();
            for (FieldName other : names) {
                changed.add(other.text());
            }
            changed.set(index, text);
            return new Header(changed, true, original);
        });
    }
}
