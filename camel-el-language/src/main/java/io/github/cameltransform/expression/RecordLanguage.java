package io.github.cameltransform.expression;

/** Compiles text for records. Both methods throw a {@link LoadException} with every fault that the text has. */
public interface RecordLanguage {
    Formula formula(SourceText source);

    Condition condition(SourceText source);
}
