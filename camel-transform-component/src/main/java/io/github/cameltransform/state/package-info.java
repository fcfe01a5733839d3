/** Keyed state: what a step sees of it, its transactions, and the stores behind it. */
@NullMarked
package io.github.cameltransform.state;

import org.jspecify.annotations.NullMarked;
