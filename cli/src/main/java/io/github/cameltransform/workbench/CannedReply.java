package io.github.cameltransform.workbench;

import org.jspecify.annotations.Nullable;

/**
 * A canned reply, and the calls that get it.
 *
 * @param method null for any
 * @param url see {@link Replies.Request#fits}
 * @param times how many calls get it
 */
public record CannedReply(@Nullable String method, String url, int status, String body, int times) {}
