/** A Kafka broker for the example and the tests. */
@NullMarked
package io.github.cameltransform.broker;

import org.jspecify.annotations.NullMarked;
