package io.github.cameltransform.el;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.SourceText;

/** What bare names mean in an expression that has no record. Such a name may hold dots and dashes. */
public interface Names {
    /** Asked of text with a dash, which is one name or a subtraction. */
    boolean isKnown(String name);

    /** The node that gives the name's value. */
    Evaluator resolve(SourceText name);

    /** The fault for a function that is not declared. */
    Diagnostic unknownFunction(String name, Diagnostic usual);
}
