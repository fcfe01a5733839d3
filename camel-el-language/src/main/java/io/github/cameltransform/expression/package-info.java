/** What every language shares: the evaluation tree, function declarations and diagnostics. */
@NullMarked
package io.github.cameltransform.expression;

import org.jspecify.annotations.NullMarked;
