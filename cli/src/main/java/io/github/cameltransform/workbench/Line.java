package io.github.cameltransform.workbench;

/** A line of a report. Its text has been through a {@link Display}. */
public record Line(Ink ink, String text) {}
