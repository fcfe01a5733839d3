package io.github.cameltransform.step;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a record of options that another system defined. Its keys have underscores, and a null counts as absent. */
@Retention(RetentionPolicy.RUNTIME)
@java.lang.annotation.Target(ElementType.TYPE)
public @interface Borrowed {
    /** Keys that are accepted, and have no effect here. */
    String[] ignored() default {};
}
