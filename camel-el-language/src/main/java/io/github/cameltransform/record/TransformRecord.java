package io.github.cameltransform.record;

import org.jspecify.annotations.Nullable;

/** An immutable record: what arrived, and the edits made since. */
public final class TransformRecord {
    private enum Mark {
        UNCHANGED
    }

    private static final Mark UNCHANGED = Mark.UNCHANGED;

    private final RecordSource source;
    private final @Nullable Object value;
    private final Changes changes;

    /** Everything but the value, kept apart so that the usual edit copies little. */
    private record Changes(
            @Nullable Object key,
            @Nullable Struct properties,
            @Nullable Object topicName,
            @Nullable Object destinationTopic,
            boolean dispatched) {
        static final Changes NONE = new Changes(UNCHANGED, null, UNCHANGED, UNCHANGED, false);
    }

    public TransformRecord(RecordSource source) {
        this(source, source.value(), Changes.NONE);
    }

    private TransformRecord(RecordSource source, @Nullable Object value, Changes changes) {
        this.source = source;
        this.value = value;
        this.changes = changes;
    }

    public RecordSource source() {
        return source;
    }

    public @Nullable Object value() {
        return Deferred.resolve(value);
    }

    public @Nullable Object storedValue() {
        return value;
    }

    public @Nullable Object key() {
        return Deferred.resolve(storedKey());
    }

    public @Nullable Object storedKey() {
        return changes.key == UNCHANGED ? source.key() : changes.key;
    }

    /** The key as text. A binary key stays bytes, so it can be compared without failing the record. */
    public @Nullable Object messageKey() {
        Object key = key();
        if (key instanceof byte[] bytes) {
            return Values.textOrBytes(bytes);
        }
        return key == null ? null : Values.text(key);
    }

    public Struct properties() {
        return changes.properties == null ? source.properties() : changes.properties;
    }

    public @Nullable String topicName() {
        return changes.topicName == UNCHANGED ? source.topicName() : (String) changes.topicName;
    }

    public @Nullable String destinationTopic() {
        return changes.destinationTopic == UNCHANGED ? source.destinationTopic() : (String) changes.destinationTopic;
    }

    public @Nullable Long eventTime() {
        return source.eventTime();
    }

    /** Whether the record is on its way to its destination, past all later steps. */
    public boolean isDispatched() {
        return changes.dispatched;
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isValueChanged() {
        return value != source.value();
    }

    public boolean isKeyChanged() {
        return changes.key != UNCHANGED;
    }

    public boolean arePropertiesChanged() {
        return changes.properties != null;
    }

    public boolean isDestinationChanged() {
        return changes.destinationTopic != UNCHANGED;
    }

    public TransformRecord withValue(@Nullable Object stored) {
        return new TransformRecord(source, stored, changes);
    }

    public TransformRecord withKey(@Nullable Object stored) {
        return with(
                new Changes(stored, changes.properties, changes.topicName, changes.destinationTopic, isDispatched()));
    }

    public TransformRecord withProperties(Struct properties) {
        return with(new Changes(changes.key, properties, changes.topicName, changes.destinationTopic, isDispatched()));
    }

    public TransformRecord withTopicName(@Nullable String topic) {
        return with(new Changes(changes.key, changes.properties, topic, changes.destinationTopic, isDispatched()));
    }

    public TransformRecord withDestinationTopic(@Nullable String topic) {
        return with(new Changes(changes.key, changes.properties, changes.topicName, topic, isDispatched()));
    }

    public TransformRecord dispatchedTo(String topic) {
        return with(new Changes(changes.key, changes.properties, changes.topicName, topic, true));
    }

    private TransformRecord with(Changes next) {
        return new TransformRecord(source, value, next);
    }
}
