package io.github.cameltransform.kafka;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.DisconnectException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Kafka's producers, one for each batch size, with guards against their traps. */
final class Sender implements AutoCloseable {
    /** More than a batch and a record add to the content. */
    private static final int FRAMING = 128;

    private final Cluster cluster;
    private final boolean abortsOnFailure;
    private final Map<Integer, Producer<byte[], byte[]>> clients = new ConcurrentHashMap<>();
    private volatile boolean aborted;

    /** @param abortsOnFailure whether to drop the sends behind one that fails, which Kafka would let overtake it */
    Sender(Cluster cluster, boolean abortsOnFailure) {
        this.cluster = cluster;
        this.abortsOnFailure = abortsOnFailure;
    }

    boolean isAborted() {
        return aborted;
    }

    /** Sends a record. The answer hears once how that ended: null, if well. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void send(ProducerRecord<byte[], byte[]> record, int batchSize, Consumer<@Nullable Exception> answer) {
        String topic = record.topic();
        Thread caller = Thread.currentThread();
        // Such a record's batch has a little room left. Were a small one to join it, the pair would be split for ever.
        boolean alone = size(record) > batchSize;
        try {
            if (aborted) {
                throw new IllegalStateException("aborted");
            }
            Producer<byte[], byte[]> known = clients.get(batchSize);
            Producer<byte[], byte[]> client =
                    known != null ? known : clients.computeIfAbsent(batchSize, cluster::producer);
            if (alone) {
                client.flush();
            }
            client.send(record, (metadata, failure) -> {
                answer.accept(failure == null ? null : explain(topic, failure));
                // A failure on the caller's own thread is known before anything else is sent.
                if (failure != null && abortsOnFailure && !caller.equals(Thread.currentThread())) {
                    abort();
                }
            });
        } catch (RuntimeException notSent) {
            answer.accept(explain(topic, notSent));
            return;
        }
        if (alone) {
            flush();
        }
    }

    private Exception explain(String topic, Exception failure) {
        if (failure instanceof InterruptException) {
            return failure;
        }
        // Kafka's own refusals are ApiExceptions; what an abort causes is not.
        boolean dropped = aborted && !(failure instanceof ApiException);
        return new TopicException(
                "cannot send to the topic " + topic,
                dropped ? new DisconnectException("an earlier send failed") : failure);
    }

    private void abort() {
        if (!aborted) {
            aborted = true;
            clients.values().forEach(client -> client.close(Duration.ZERO));
        }
    }

    private static long size(ProducerRecord<byte[], byte[]> record) {
        long size = FRAMING + length(record.key()) + length(record.value());
        for (Header header : record.headers()) {
            size += 10L + 3L * header.key().length() + length(header.value());
        }
        return size;
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    void flush() {
        clients.values().forEach(Producer::flush);
    }

    /** Whatever is not sent in this time fails, and its source offers it again. */
    @Override
    public void close() {
        clients.values().forEach(client -> client.close(Duration.ofSeconds(2)));
    }
}
