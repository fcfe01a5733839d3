package io.github.cameltransform.streams;

import io.github.cameltransform.kafka.TopicException;
import org.apache.kafka.common.TopicPartition;

/** A record has failed, and no policy has dealt with it. */
final class RecordFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final TopicPartition partition;
    final long offset;
    final TopicException reason;

    RecordFailure(TopicPartition partition, long offset, TopicException reason) {
        super(reason.getMessage(), null, false, false);
        this.partition = partition;
        this.offset = offset;
        this.reason = reason;
    }
}
