package io.github.cameltransform.route;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.step.Compute;

/** A computed field. Each method gives a new builder. */
public final class FieldBuilder {
    private final Compute.Field field;

    FieldBuilder(Compute.Field field) {
        this.field = field;
    }

    public FieldBuilder type(FieldType type) {
        return new FieldBuilder(
                new Compute.Field(field.name(), field.expression(), type, field.optional(), field.language()));
    }

    /** A null result fails the record. */
    public FieldBuilder required() {
        return new FieldBuilder(
                new Compute.Field(field.name(), field.expression(), field.type(), false, field.language()));
    }

    public FieldBuilder language(String name) {
        SourceText language = SourceText.of("language", name);
        return new FieldBuilder(
                new Compute.Field(field.name(), field.expression(), field.type(), field.optional(), language));
    }

    Compute.Field build() {
        return field;
    }
}
