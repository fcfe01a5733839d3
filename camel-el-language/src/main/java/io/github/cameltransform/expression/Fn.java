package io.github.cameltransform.expression;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a public method as the function of the same name. Arguments are converted to the parameters' types; a null
 * argument fails the record unless its parameter is annotated {@code Nullable}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Fn {
    /** Its names as users write them, if the method's own will not do or there are several. */
    String[] names() default {};

    /** What the function does, for the reference. */
    String doc() default "";

    /** Whether equal arguments always give an equal result, so that a call with constants may be made once, at load. */
    boolean pure() default false;

    Example[] examples() default {};
}
