package io.github.cameltransform.expression;

/** Text as its author wrote it, under the name that messages give it. */
public record SourceFile(String name, String content) {}
