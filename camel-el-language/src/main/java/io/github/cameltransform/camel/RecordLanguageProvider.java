package io.github.cameltransform.camel;

import io.github.cameltransform.expression.RecordLanguage;

/** A Camel language that can also work on the record itself, so a step needs no message to use it. */
public interface RecordLanguageProvider {
    RecordLanguage recordLanguage();
}
