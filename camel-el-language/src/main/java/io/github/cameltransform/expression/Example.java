package io.github.cameltransform.expression;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A call that the reference shows and the tests run. */
@Retention(RetentionPolicy.RUNTIME)
@Target({})
public @interface Example {
    String expression();

    /** The result as JSON. */
    String result();
}
