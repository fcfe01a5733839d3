package io.github.cameltransform.el;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.Functions;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceText;
import java.util.List;

/** Jakarta EL's syntax over the record, with no way into Java. */
public final class El implements RecordLanguage {
    public static final String NAME = "el";
    public static final Functions BUILT_IN = Functions.builtIn(
            List.of(TextFunctions.class, ConversionFunctions.class, CollectionFunctions.class, TimeFunctions.class));

    private final Functions functions;

    public El(Functions functions) {
        this.functions = functions;
    }

    @Override
    public Formula formula(SourceText source) {
        return ElCompiler.compile(source, functions, ElCompiler.Scope.RECORD);
    }

    @Override
    public Condition condition(SourceText source) {
        Logic.Test condition = Logic.test(ElCompiler.compile(source, functions, ElCompiler.Scope.RECORD));
        return record -> Logic.holds(condition, record, null);
    }
}
