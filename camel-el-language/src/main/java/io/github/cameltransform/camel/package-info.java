/** The border to Camel: a record to and from a message, and the language {@code el}. */
@NullMarked
package io.github.cameltransform.camel;

import org.jspecify.annotations.NullMarked;
