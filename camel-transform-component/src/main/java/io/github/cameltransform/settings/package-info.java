/** Settings as they were written, and the parameters that fill them in at load. */
@NullMarked
package io.github.cameltransform.settings;

import org.jspecify.annotations.NullMarked;
