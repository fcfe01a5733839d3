/** The {@code camel-transform} command. */
@NullMarked
package io.github.cameltransform.cli;

import org.jspecify.annotations.NullMarked;
