/** Records in files: JSON Lines, JSON documents and envelopes. */
@NullMarked
package io.github.cameltransform.format;

import org.jspecify.annotations.NullMarked;
