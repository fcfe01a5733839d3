package io.github.cameltransform.record;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list counterpart of {@link TreeObject}. */
final class TreeList extends StoredList {
    private final List<?> elements;
    private final @Nullable HostValues host;
    private final int depth;
    private final @Nullable JsonArray layout;

    TreeList(List<?> elements, @Nullable HostValues host, int depth, @Nullable JsonArray layout) {
        this.elements = elements;
        this.host = host;
        this.depth = depth;
        this.layout = layout;
    }

    boolean belongsToHost() {
        return host != null;
    }

    @Override
    public int size() {
        return elements.size();
    }

    @Override
    public @Nullable Object get(int index) {
        return host == null ? Deferred.resolve(elements.get(index)) : host.read(elements.get(index), depth);
    }

    @Override
    @Nullable
    Object stored(int index) {
        return host == null ? elements.get(index) : host.store(elements.get(index), depth);
    }

    @Override
    @Nullable
    JsonArray layout() {
        return layout;
    }
}
