package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.Literals;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.step.Languages;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a secret that is filled into an expression out of its failures, which name fields and quote exceptions. */
record DiscreetLanguages(Languages languages, Secrets secrets) implements Languages {
    @Override
    public SourceFile readScript(String path) throws IOException {
        return languages.readScript(path);
    }

    @Override
    public @Nullable RecordLanguage find(String name) {
        RecordLanguage language = languages.find(name);
        if (language == null) {
            return null;
        }
        return new RecordLanguage() {
            @Override
            public Formula formula(SourceText source) {
                Formula formula = language.formula(source);
                return secrets.areIn(source) ? new DiscreetFormula(formula) : formula;
            }

            @Override
            public Condition condition(SourceText source) {
                Condition condition = language.condition(source);
                return secrets.areIn(source) ? record -> discreetly(() -> condition.test(record)) : condition;
            }

            @Override
            public @Nullable Literals literals() {
                return language.literals();
            }
        };
    }

    private static <T extends @Nullable Object> T discreetly(Supplier<T> work) {
        try {
            return work.get();
        } catch (TransformException failure) {
            throw new TransformException(failure.code(), Secrets.withoutQuotations(failure));
        }
    }

    private static final class DiscreetFormula extends Evaluator {
        private final Formula formula;

        DiscreetFormula(Formula formula) {
            this.formula = formula;
        }

        @Override
        public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
            return DiscreetLanguages.<@Nullable Object>discreetly(() -> formula.evaluate(record));
        }

        @Override
        public Evaluator forDecimal() {
            return formula instanceof Evaluator node ? new DiscreetFormula(node.forDecimal()) : this;
        }
    }
}
