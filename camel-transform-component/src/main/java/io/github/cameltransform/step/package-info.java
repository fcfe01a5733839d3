/** The steps. Each is one record of options that creates its logic, and none knows an engine. */
@NullMarked
package io.github.cameltransform.step;

import org.jspecify.annotations.NullMarked;
