/** The {@code transform-topic:} endpoint: Kafka topics on camel-kafka, with nothing lost. */
@NullMarked
package io.github.cameltransform.kafka;

import org.jspecify.annotations.NullMarked;
