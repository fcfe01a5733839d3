package io.github.cameltransform.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameltransform.record.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;

/**
 * The job of summing groups of a fixed size. A record's value is a bare number, as in the Message Aggregator's own
 * example, or an order of 500 B. Its Kafka key is its group, so that Kafka Streams need not repartition.
 */
record Sums(boolean orders, int keys, int size) {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final byte[][] ORDERS = Workload.COMPUTE.records(4096, 485);

    static Sums parse(String text) {
        String[] parts = text.split(",", -1);
        return new Sums(Boolean.parseBoolean(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
    }

    String asArgument() {
        return orders + "," + keys + "," + size;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%s, %,d keys, groups of %,d", orders ? "500 B" : "numbers", keys, size);
    }

    /** A multiple of a prime, so that the keys do not come in their own order. */
    long number(int index) {
        return index * 7919L;
    }

    byte[] key(int index) {
        return String.valueOf(number(index) % keys).getBytes(UTF_8);
    }

    byte[] value(int index) {
        String number = String.valueOf(number(index));
        return (orders
                        ? new String(ORDERS[index % ORDERS.length], UTF_8).replaceFirst("}$", ",\"n\":" + number + "}")
                        : number)
                .getBytes(UTF_8);
    }

    /** How a peer reads the number. */
    long read(byte[] value) {
        try {
            return orders ? MAPPER.readTree(value).path("n").longValue() : Long.parseLong(new String(value, UTF_8));
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    /** Whether this is the sum of one of a key's groups, whose numbers rise in equal steps. */
    boolean isSum(long key, long sum) {
        long first = (sum - number(keys) * size * (size - 1) / 2) / size;
        return first >= 0 && first % keys == key && first % 7919 == 0 && first / 7919 / keys % size == 0;
    }

    String globalScript() {
        return fill("""
                function getGroupKey(m) { return NUMBER % KEYS; }
                function canRelease(group) { return group.length >= SIZE; }
                function aggregate(group) {
                  var total = 0;
                  for (var index = 0; index < group.length; index++) { var m = group[index]; total += NUMBER; }
                  return {Body: total, Attributes: {}};
                }""");
    }

    String partialScript() {
        return fill("""
                var open = {};
                function getGroupKey(m) { return NUMBER % KEYS; }
                function partialAggregate(key, m) {
                  var group = key in open ? open[key] : open[key] = [0, 0];
                  group[0] += NUMBER;
                  return ++group[1] === SIZE;
                }
                function getAggregation(key) { var total = open[key][0]; delete open[key]; return {Body: total, Attributes: {}}; }""");
    }

    String withoutScript() {
        String number = orders ? "value.n" : "value";
        return "by: " + number + " % " + keys + ", size: " + size + ", fields: [{name: n, function: sum, expression: "
                + number + "}]";
    }

    private String fill(String script) {
        return Json.text(script.replace("NUMBER", orders ? "m.Body.n" : "m.Body")
                .replace("KEYS", "" + keys)
                .replace("SIZE", "" + size));
    }
}
