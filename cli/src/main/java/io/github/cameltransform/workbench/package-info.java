/** Trying a pipeline out: in memory, with no broker, no call and no stored state. */
@NullMarked
package io.github.cameltransform.workbench;

import org.jspecify.annotations.NullMarked;
