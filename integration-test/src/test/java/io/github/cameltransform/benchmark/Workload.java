package io.github.cameltransform.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Locale;
import java.util.Random;

/** A job, its seeded records, and the same job as each peer would write it. */
public enum Workload {
    /** One condition and three computed fields, on flat records. */
    COMPUTE("""
            - type: compute
              configuration:
                when: "value.status != 'test'"
                fields:
                  - {name: value.total, expression: "value.price * value.quantity", type: DOUBLE}
                  - {name: value.name, expression: "fn:concat3(value.first, ' ', value.last)", type: STRING}
                  - {name: value.city, expression: "fn:uppercase(value.city)", type: STRING}
            """, """
            if .status != "test" then . + {total: (.price * .quantity), name: (.first + " " + .last), \
            city: (.city | ascii_upcase)} else . end""", """
            if (.status != "test") {"total": .price * .quantity, "name": .first + " " + .last, \
            "city": uppercase(.city), * : .} else .""", """
            Map<String, Object> order = bodyAs(Map);
            if (!"test".equals(order.get("status"))) {
              order.put("total", ((Number) order.get("price")).doubleValue() * ((Number) order.get("quantity")).longValue());
              order.put("name", order.get("first") + " " + order.get("last"));
              order.put("city", ((String) order.get("city")).toUpperCase(Locale.ROOT));
            }
            return order;""") {
        @Override
        ObjectNode byHand(ObjectNode order) {
            if (!"test".equals(order.path("status").textValue())) {
                order.put(
                        "total",
                        order.path("price").doubleValue()
                                * order.path("quantity").longValue());
                order.put(
                        "name",
                        order.path("first").textValue() + " "
                                + order.path("last").textValue());
                order.put("city", order.path("city").textValue().toUpperCase(Locale.ROOT));
            }
            return order;
        }

        @Override
        ObjectNode start(Random random) {
            return JsonNodeFactory.instance
                    .objectNode()
                    .put("id", random.nextInt(100_000_000))
                    .put("status", random.nextInt(20) == 0 ? "test" : "paid")
                    .put("first", word(random))
                    .put("last", word(random))
                    .put("city", word(random))
                    .put("price", random.nextInt(50_000) / 100.0)
                    .put("quantity", 1 + random.nextInt(9));
        }

        @Override
        void grow(ObjectNode order, Random random) {
            String name = "attribute" + order.size();
            switch (order.size() % 4) {
                case 0 -> order.put(name, random.nextInt(1_000_000));
                case 1 -> order.put(name, random.nextInt(100_000) / 100.0);
                default -> order.put(name, word(random) + " " + word(random));
            }
        }
    },

    /** Edits and a removal inside nested objects, beside a long array. */
    NESTED(
            """
            - type: compute
              configuration:
                fields:
                  - {name: value.customer.address.city, expression: "fn:lowercase(value.customer.address.city)"}
                  - {name: value.customer.loyal, expression: "value.customer.visits >= 10"}
            - {type: drop-fields, configuration: {fields: [customer.email], part: value}}
            """,
            ".customer.address.city |= ascii_downcase | .customer.loyal = (.customer.visits >= 10) | del(.customer.email)",
            """
            {"customer": {"address": {"city": lowercase(.customer.address.city), * : .}, \
            "loyal": .customer.visits >= 10, * - email : .}, * : .}""",
            """
            Map<String, Object> order = bodyAs(Map);
            Map<String, Object> customer = (Map<String, Object>) order.get("customer");
            Map<String, Object> address = (Map<String, Object>) customer.get("address");
            address.put("city", ((String) address.get("city")).toLowerCase(Locale.ROOT));
            customer.put("loyal", ((Number) customer.get("visits")).longValue() >= 10);
            customer.remove("email");
            return order;""") {
        @Override
        ObjectNode byHand(ObjectNode order) {
            ObjectNode customer = (ObjectNode) order.get("customer");
            ObjectNode address = (ObjectNode) customer.get("address");
            address.put("city", address.path("city").textValue().toLowerCase(Locale.ROOT));
            customer.put("loyal", customer.path("visits").longValue() >= 10).remove("email");
            return order;
        }

        @Override
        ObjectNode start(Random random) {
            ObjectNode order = JsonNodeFactory.instance.objectNode().put("id", random.nextInt(100_000));
            order.putObject("customer")
                    .put("email", word(random) + "@example.org")
                    .put("visits", random.nextInt(20))
                    .putObject("address")
                    .put("city", word(random))
                    .put("zip", random.nextInt(100_000));
            order.putArray("lines");
            return order;
        }

        @Override
        void grow(ObjectNode order, Random random) {
            order.withArray("lines")
                    .addObject()
                    .put("sku", word(random))
                    .put("count", 1 + random.nextInt(9))
                    .put("price", random.nextInt(10_000) / 100.0);
        }
    },

    /** A computed field and a selection, on log events whose text has escapes and characters beyond ASCII. */
    LOGS(
            """
            - type: compute
              configuration:
                fields: [{name: value.slow, expression: "value.millis > 500 or fn:contains(value.path, 'export')"}]
            - {type: select, configuration: {fields: [time, message, slow]}}
            """,
            "{time, message, slow: (.millis > 500 or (.path | contains(\"export\")))}",
            "{\"time\": .time, \"message\": .message, \"slow\": .millis > 500 or contains(\"export\", .path)}",
            """
            Map<String, Object> event = bodyAs(Map);
            Map<String, Object> kept = new LinkedHashMap<>();
            kept.put("time", event.get("time"));
            kept.put("message", event.get("message"));
            kept.put("slow", ((Number) event.get("millis")).longValue() > 500 || ((String) event.get("path")).contains("export"));
            return kept;""") {
        @Override
        ObjectNode byHand(ObjectNode event) {
            ObjectNode kept = event.objectNode();
            kept.set("time", event.get("time"));
            kept.set("message", event.get("message"));
            return kept.put(
                    "slow",
                    event.path("millis").longValue() > 500
                            || event.path("path").textValue().contains("export"));
        }

        @Override
        ObjectNode start(Random random) {
            return JsonNodeFactory.instance
                    .objectNode()
                    .put(
                            "time",
                            Instant.ofEpochMilli(1_700_000_000_000L + random.nextInt())
                                    .toString())
                    .put("level", "INFO")
                    .put("path", "/" + word(random) + "/" + word(random))
                    .put("millis", random.nextInt(1000))
                    .put("message", word(random));
        }

        @Override
        void grow(ObjectNode event, Random random) {
            String more = switch (random.nextInt(12)) {
                case 0 -> "\n\tat " + word(random);
                case 1 -> " \"" + word(random) + "\"";
                case 2 -> " größer";
                default -> " " + word(random);
            };
            event.put("message", event.get("message").textValue() + more);
        }
    };

    final String pipeline;
    final String jq;
    final String jslt;
    final String java;

    Workload(String pipeline, String jq, String jslt, String java) {
        this.pipeline = pipeline;
        this.jq = jq;
        this.jslt = jslt;
        this.java = java;
    }

    abstract ObjectNode byHand(ObjectNode record);

    abstract ObjectNode start(Random random);

    abstract void grow(ObjectNode record, Random random);

    /** Different records of about this many bytes each. */
    byte[][] records(int count, int size) {
        Random random = new Random(size);
        byte[][] records = new byte[count][];
        for (int index = 0; index < count; index++) {
            ObjectNode record = start(random);
            while (record.toString().length() < size - 15) {
                grow(record, random);
            }
            records[index] = record.toString().getBytes(UTF_8);
        }
        return records;
    }

    static String word(Random random) {
        StringBuilder word = new StringBuilder().append((char) ('A' + random.nextInt(26)));
        random.ints(3 + random.nextInt(6), 'a', 'z' + 1).forEach(word::appendCodePoint);
        return word.toString();
    }
}
