/** Avro records for every step and language, the schemas that edits give, and container files. */
@NullMarked
package io.github.cameltransform.avro;

import org.jspecify.annotations.NullMarked;
