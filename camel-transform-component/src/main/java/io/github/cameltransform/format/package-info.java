/** Records in files and messages: JSON Lines, JSON documents, CSV, envelopes and compression. */
@NullMarked
package io.github.cameltransform.format;

import org.jspecify.annotations.NullMarked;
