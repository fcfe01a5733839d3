/** The functions of settings, as StreamSets names them: one class for each prefix. */
@NullMarked
package io.github.cameltransform.settings.function;

import org.jspecify.annotations.NullMarked;
