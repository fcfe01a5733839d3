package io.github.cameltransform.step;

import java.util.List;

@StepKind(name = "drop", doc = "Discards the record. It is mostly used with `when`.")
public record Drop() implements StepDefinition {
    public static final Step ALWAYS = record -> null;

    @Override
    public Step create(StepContext context) {
        return ALWAYS;
    }

    @Override
    public List<String> addedNames() {
        return List.of();
    }
}
