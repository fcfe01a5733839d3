/** The reader of TypeStream's pipe language. */
@NullMarked
package io.github.cameltransform.pipe;

import org.jspecify.annotations.NullMarked;
