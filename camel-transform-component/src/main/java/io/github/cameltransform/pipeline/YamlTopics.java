package io.github.cameltransform.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.AvroFormat;
import io.github.cameltransform.format.RecordSchema;
import io.github.cameltransform.record.AvroRecords;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.settings.Setting;
import io.github.cameltransform.step.Facilities;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the {@code topics} of a pipeline file. */
final class YamlTopics {
    private static final String CREATE = "create-if-not-exists";
    private static final String FILE = "file:";
    private static final Set<String> PLAIN_SCHEMAS = Set.of("string", "bytes", "json");

    private YamlTopics() {}

    static List<TopicSpec> read(Options file, Facilities facilities) {
        Map<String, TopicSpec> topics = new LinkedHashMap<>();
        for (Setting item : file.list("topics", false)) {
            Options topic = file.nested(item, "a topic");
            topic.require("name");
            SourceText name = requireNonNullElse(topic.text("name"), SourceText.FAULTY);
            if (!TopicNames.isValid(name.text())) {
                topic.fault(name.fault("bad-topic", "this is not a topic name").withHint(TopicNames.RULE));
            }
            if (topics.put(name.text(), topic(name.text(), topic, facilities)) != null) {
                topic.fault(name.fault("bad-topic", "this topic is declared twice"));
            }
        }
        return List.copyOf(topics.values());
    }

    private static TopicSpec topic(String name, Options topic, Facilities facilities) {
        SourceText mode = topic.text("creation-mode");
        boolean create = mode != null && CREATE.equals(topic.choice(mode, "creation-mode", List.of("none", CREATE)));
        Options options = topic.mapping("options");
        List<SourceText> unreadable = new ArrayList<>();
        RecordSchema value = schema(topic.mapping("schema"), facilities, unreadable);
        RecordSchema key = schema(topic.mapping("keySchema"), facilities, unreadable);
        TopicSpec spec = new TopicSpec(
                name,
                create,
                topic.count("partitions", 0),
                Math.min(options.count("replication-factor", 0), Short.MAX_VALUE),
                settings(topic.mapping("config"), ""),
                settings(options, "consumer."),
                settings(options, "producer."),
                new TopicSchemas(key, value, unreadable.isEmpty() ? null : unreadable.get(0)),
                null);
        topic.ignore("deletion-mode");
        options.finish();
        topic.finish();
        return spec;
    }

    private static @Nullable RecordSchema schema(Options mapping, Facilities facilities, List<SourceText> unreadable) {
        SourceText type = mapping.text("type");
        RecordSchema schema = null;
        if (type != null && type.text().equalsIgnoreCase("avro")) {
            mapping.require("schema");
            SourceText text = mapping.text("schema");
            schema = text == null || text.isFaulty() ? null : avro(text, mapping, facilities);
        } else if (type != null && PLAIN_SCHEMAS.contains(type.text())) {
            schema = RecordSchema.PLAIN;
        } else if (type != null) {
            unreadable.add(type);
        }
        mapping.ignore("schema", "name");
        mapping.finish();
        return schema;
    }

    private static @Nullable RecordSchema avro(SourceText source, Options mapping, Facilities facilities) {
        try {
            AvroFormat avro = AvroFormat.find().orElseThrow(() -> new IllegalArgumentException(AvroRecords.NEEDED));
            String text = source.text().strip();
            return avro.schema(
                    text.startsWith(FILE)
                            ? facilities
                                    .read(
                                            "schema",
                                            text.substring(FILE.length()).strip())
                                    .content()
                            : text);
        } catch (IllegalArgumentException | IOException wrong) {
            mapping.fault(source.fault("bad-schema", String.valueOf(wrong.getMessage())));
            return null;
        }
    }

    private static Map<String, String> settings(Options mapping, String prefix) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String key : mapping.entries().keySet()) {
            if (key.startsWith(prefix)) {
                settings.put(
                        key.substring(prefix.length()),
                        requireNonNull(mapping.text(key)).text());
            }
        }
        return settings;
    }
}
