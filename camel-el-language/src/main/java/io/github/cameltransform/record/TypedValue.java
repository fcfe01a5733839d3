package io.github.cameltransform.record;

/** A value of a format that has schemas, with its declaration. */
public abstract class TypedValue extends Deferred {}
