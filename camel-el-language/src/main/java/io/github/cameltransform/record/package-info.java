/** The record, its values, field paths, and JSON edited in place. */
@NullMarked
package io.github.cameltransform.record;

import org.jspecify.annotations.NullMarked;
