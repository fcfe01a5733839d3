package io.github.cameltransform.step;

/**
 * Says that a step waits for calls, so that an engine may have it work on several records at once.
 *
 * @param forEffect whether the calls are the step's purpose; those for one key then keep their order
 */
public record Calling(int concurrency, boolean forEffect) {}
