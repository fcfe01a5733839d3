/** HTTP requests through camel-http, bounded in time and size. It is loaded only for a pipeline that makes them. */
@NullMarked
package io.github.cameltransform.http;

import org.jspecify.annotations.NullMarked;
