/** The columns step: rows made into typed columns, as a Hydrolix transform describes them. */
@NullMarked
package io.github.cameltransform.column;

import org.jspecify.annotations.NullMarked;
