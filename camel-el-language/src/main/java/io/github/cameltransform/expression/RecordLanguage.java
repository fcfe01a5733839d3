package io.github.cameltransform.expression;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compiles text for records. Both methods throw a {@link LoadException} with every fault that the text has. */
public interface RecordLanguage {
    Formula formula(SourceText source);

    Condition condition(SourceText source);

    /** This language, telling of each field that an expression reads as it is compiled, if it can. */
    default RecordLanguage reporting(Consumer<FieldRead> reads) {
        return this;
    }

    /** Null for a language that has its own use for <code>${ }</code>, and so takes no parameters. */
    default @Nullable Literals literals() {
        return null;
    }
}
