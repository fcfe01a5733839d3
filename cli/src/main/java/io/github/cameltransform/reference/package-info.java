/** What the declarations of steps and functions say, for editors and for the terminal. */
@NullMarked
package io.github.cameltransform.reference;

import org.jspecify.annotations.NullMarked;
