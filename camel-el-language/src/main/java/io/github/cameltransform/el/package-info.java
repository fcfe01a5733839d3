/** The expression language {@code el} and its {@code fn:} functions. */
@NullMarked
package io.github.cameltransform.el;

import org.jspecify.annotations.NullMarked;
