package io.github.cameltransform.expression;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks one of a function's last parameters as optional. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Omitted {
    /** The argument that stands in, as JSON. With {@code null}, the method gets null. */
    String value() default "null";
}
