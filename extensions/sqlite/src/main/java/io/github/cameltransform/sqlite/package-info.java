/** Keyed state in a folder, on SQLite. */
@NullMarked
package io.github.cameltransform.sqlite;

import org.jspecify.annotations.NullMarked;
