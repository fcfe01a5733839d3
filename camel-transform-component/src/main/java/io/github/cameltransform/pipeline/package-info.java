/** The pipeline model, and the readers that produce it. */
@NullMarked
package io.github.cameltransform.pipeline;

import org.jspecify.annotations.NullMarked;
