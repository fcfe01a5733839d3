/** Kamelets and route templates. Both turn their properties into a pipeline, and leave the work to that. */
@NullMarked
package io.github.cameltransform.template;

import org.jspecify.annotations.NullMarked;
