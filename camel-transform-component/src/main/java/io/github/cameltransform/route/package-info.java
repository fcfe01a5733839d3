/** Pipelines on Camel: lowering, the {@code transform:} endpoint, the route loader and the Java builder. */
@NullMarked
package io.github.cameltransform.route;

import org.jspecify.annotations.NullMarked;
