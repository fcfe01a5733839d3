package io.github.cameltransform.record;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The member names that many {@link Row}s share. Finding one takes the same time however many there are. */
public final class Header {
    private static final int AMBIGUOUS = -2;

    final FieldName[] names;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, Integer> lowerCasePositions = new HashMap<>();
    private final BitSet tags = new BitSet();
    private final boolean anyCase;
    private final Map<String, Header> respelled = new ConcurrentHashMap<>();

    private Header(List<String> names, boolean anyCase) {
        this.anyCase = anyCase;
        this.names = names.stream().map(FieldName::constant).toArray(FieldName[]::new);
        for (int index = 0; index < names.size(); index++) {
            positions.put(this.names[index].text(), index);
            lowerCasePositions.merge(lowerCase(names.get(index)), index, (first, second) -> AMBIGUOUS);
            tags.set(slot(this.names[index].tag));
        }
    }

    /** The names must all differ. */
    public static Header of(List<String> names) {
        return new Header(names, false);
    }

    /** A header that a person typed: a name that it lacks is looked for in another letter case. */
    public static Header ofAnyCase(List<String> names) {
        return new Header(names, true);
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static int slot(int tag) {
        return (tag * 0x9E3779B9) >>> 20;
    }

    public int size() {
        return names.length;
    }

    public String name(int index) {
        return names[index].text();
    }

    /** The position of exactly this name, or a negative number. */
    public int indexOf(String name) {
        return positions.getOrDefault(name, -1);
    }

    /** False for most tags that none of the names has. */
    boolean mayHave(int tag) {
        return tags.get(slot(tag));
    }

    int find(FieldName name) {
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
            return ofAnyCase(changed);
        });
    }
}
