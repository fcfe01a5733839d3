/** JavaScript for expressions and aggregation scripts, on GraalJS. */
@NullMarked
package io.github.cameltransform.javascript;

import org.jspecify.annotations.NullMarked;
