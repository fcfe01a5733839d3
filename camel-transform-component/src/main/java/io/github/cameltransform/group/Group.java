package io.github.cameltransform.group;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open group while one record is added to it. It has a summary, which is rewritten for each record, and items, which
 * are only added to. What it came from stays as it is until {@link #save}.
 */
public final class Group {
    /** Where a group's items rest. */
    public interface Shelf {
        List<byte[]> items();

        void save(byte[] summary, boolean dropItems, byte @Nullable [] item);
    }

    private final String key;
    private final Shelf shelf;
    private byte @Nullable [] summary;
    private int length;
    private boolean dropped;
    private byte @Nullable [] added;

    /** A group with so many items. One that is new has no summary. */
    public Group(String key, byte @Nullable [] summary, int length, Shelf shelf) {
        this.key = key;
        this.summary = summary;
        this.length = length;
        this.shelf = shelf;
    }

    /** As {@link GroupKeys} spells it. */
    public String key() {
        return key;
    }

    byte @Nullable [] summary() {
        return summary;
    }

    void setSummary(byte[] summary) {
        this.summary = summary;
    }

    /** The number of items, without one that was just added. */
    public int length() {
        return length;
    }

    /** The items, without one that was just added. */
    public List<byte[]> items() {
        return length == 0 ? List.of() : shelf.items();
    }

    void add(byte[] item) {
        added = item;
    }

    void dropItems() {
        dropped = true;
        length = 0;
    }

    public void save() {
        shelf.save(requireNonNull(summary), dropped, added);
    }

    /** The record that this group leaves as. */
    TransformRecord result(@Nullable Object value, Struct properties, @Nullable Long eventTime) {
        return new TransformRecord(new RecordParts(GroupKeys.value(key), value, properties, null, null, eventTime));
    }
}
