/** Spark SQL's scalar expressions over the record. With no schema, each value carries its own type. */
@NullMarked
package io.github.cameltransform.sparksql;

import org.jspecify.annotations.NullMarked;
