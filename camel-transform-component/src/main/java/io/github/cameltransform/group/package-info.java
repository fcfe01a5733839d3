/** The logic of aggregate: group keys, groups, and the two ways to sum them up. It knows no engine. */
@NullMarked
package io.github.cameltransform.group;

import org.jspecify.annotations.NullMarked;
