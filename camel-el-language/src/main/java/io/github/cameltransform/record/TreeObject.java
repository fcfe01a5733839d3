package io.github.cameltransform.record;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A struct over a Java map: the application's own, converted member by member as it is read, or one a step built. */
final class TreeObject extends Struct {
    static final TreeObject EMPTY = new TreeObject(Collections.emptyMap(), null, 0);

    private final Map<?, ?> members;
    private final @Nullable HostValues host;
    private final int depth;
    private final @Nullable Shape shape;
    private @Nullable NameCensus census;

    TreeObject(Map<?, ?> members, @Nullable HostValues host, int depth) {
        this(members, host, depth, null);
    }

    TreeObject(Map<?, ?> members, @Nullable HostValues host, int depth, @Nullable Shape shape) {
        this.shape = shape;
        this.members = members;
        this.host = host;
        this.depth = depth;
    }

    @Override
    public @Nullable Shape shape() {
        return shape;
    }

    boolean belongsToHost() {
        return host != null;
    }

    private @Nullable Object find(String name) {
        try {
            Object found = members.get(name);
            if (found != null || members.containsKey(name)) {
                return found;
            }
            if (members.isEmpty() || members.keySet().iterator().next() instanceof String) {
                return MISSING;
            }
        } catch (ClassCastException sortedByAnotherType) {
            // Searched below, like any map whose keys are not text.
        }
        for (Entry<?, ?> member : members.entrySet()) {
            if (name.equals(String.valueOf(member.getKey()))) {
                return member.getValue();
            }
        }
        return MISSING;
    }

    @Override
    public @Nullable Object member(FieldName name) {
        Object found = find(name.text());
        if (found == MISSING) {
            return null;
        }
        return host == null ? Deferred.resolve(found) : host.read(found, depth);
    }

    @Override
    public @Nullable Object stored(FieldName name) {
        Object found = find(name.text());
        return host == null || found == MISSING ? found : host.store(found, depth);
    }

    @Override
    public Map<String, @Nullable Object> storedMembers() {
        Map<String, @Nullable Object> stored = new LinkedHashMap<>(members.size() * 2 + 4);
        for (Entry<?, ?> member : members.entrySet()) {
            Object value = member.getValue();
            stored.put(String.valueOf(member.getKey()), host == null ? value : host.store(value, depth));
        }
        return stored;
    }

    @Override
    int position(FieldName name) {
        int position = 0;
        for (Object key : members.keySet()) {
            if (name.text().equals(String.valueOf(key))) {
                return position;
            }
            position++;
        }
        return -1;
    }

    @Override
    int mostSpellings(FieldName name) {
        NameCensus known = census;
        if (known == null) {
            long once = 0;
            long twice = 0;
            for (Entry<?, ?> member : members.entrySet()) {
                long bit = NameCensus.bit(FieldName.tag(String.valueOf(member.getKey())));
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
        for (Object key : members.keySet()) {
            if (key instanceof String other && name.isOtherSpelling(other)) {
                found = name.addSpelling(found, other);
            }
        }
        return found;
    }

    @Override
    public boolean isEmpty() {
        return members.isEmpty();
    }
}
