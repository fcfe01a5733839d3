package io.github.cameltransform.expression;

/**
 * Marks a class whose {@link Fn} methods become {@code fn:} functions. Bind an instance in Camel's registry, or list the
 * class for {@link java.util.ServiceLoader}. The methods are called from many threads.
 */
public interface FunctionLibrary {}
