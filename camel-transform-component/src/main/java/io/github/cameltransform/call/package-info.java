/** Calls to HTTP servers and to endpoints: their templates, in which a value stays data, and their retries. */
@NullMarked
package io.github.cameltransform.call;

import org.jspecify.annotations.NullMarked;
