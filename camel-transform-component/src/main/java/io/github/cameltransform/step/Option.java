package io.github.cameltransform.step;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares an option, for validation and the reference. Its key is the component's name with dashes. Its type is source
 * text, a boolean, a whole number, a duration, an address, a constant of any type, an enum, a record of options, a list
 * of those, or a map of source texts.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Option {
    String doc();

    boolean required() default false;

    /** The default, as a user would write it. Without one, an absent option is null. */
    String fallback() default "";

    /** Whether the text is an expression, whose language decides what becomes of parameters in it. */
    boolean code() default false;

    /** Whether a list must have an item. */
    boolean nonEmpty() default false;

    /** The smallest number that it may be. */
    int least() default 1;

    /** Whether a choice may be written in capitals too. */
    boolean anyCase() default false;

    /** The key, if it cannot be the name of a component. */
    String key() default "";

    /** A second spelling of the key. */
    String alias() default "";
}
