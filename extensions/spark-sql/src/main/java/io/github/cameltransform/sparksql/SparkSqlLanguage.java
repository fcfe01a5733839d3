package io.github.cameltransform.sparksql;

import io.github.cameltransform.camel.RecordLanguageProvider;
import io.github.cameltransform.expression.RecordLanguage;

/** The Camel language {@code spark-sql}. */
public final class SparkSqlLanguage extends RecordLanguageProvider {
    public SparkSqlLanguage() {
        super("spark-sql");
    }

    @Override
    public RecordLanguage recordLanguage() {
        return new SparkSql();
    }
}
