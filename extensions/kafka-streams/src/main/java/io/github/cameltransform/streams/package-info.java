/** A flow as a topology of Kafka Streams, with the same steps and the same keyed runner as in a route. */
@NullMarked
package io.github.cameltransform.streams;

import org.jspecify.annotations.NullMarked;
