package io.github.cameltransform.step;

@StepKind(name = "unwrap-key-value", doc = "Removes the key. Nothing happens to a record without one.")
public record UnwrapKeyValue(
        @Option(doc = "If true, the key becomes the value.", fallback = "false", alias = "unwrapKey")
        boolean unwrapKey) implements StepDefinition {
    @Override
    public Step create(StepContext context) {
        return record -> {
            Object key = record.storedKey();
            if (key == null) {
                return record;
            }
            return (unwrapKey ? record.withValue(key) : record).withKey(null);
        };
    }
}
