package io.github.cameltransform.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.settings.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the {@code topics} of a pipeline file. */
final class YamlTopics {
    private static final String CREATE = "create-if-not-exists";
    private static final Set<String> READABLE_SCHEMAS = Set.of("string", "bytes", "json");

    private YamlTopics() {}

    static List<TopicSpec> read(Options file) {
        Map<String, TopicSpec> topics = new LinkedHashMap<>();
        for (Setting item : file.list("topics", false)) {
            Options topic = file.nested(item, "a topic");
            topic.require("name");
            SourceText name = requireNonNullElse(topic.text("name"), SourceText.FAULTY);
            if (!TopicNames.isValid(name.text())) {
                topic.fault(name.fault("bad-topic", "this is not a topic name").withHint(TopicNames.RULE));
            }
            if (topics.put(name.text(), topic(name.text(), topic)) != null) {
                topic.fault(name.fault("bad-topic", "this topic is declared twice"));
            }
        }
        return List.copyOf(topics.values());
    }

    private static TopicSpec topic(String name, Options topic) {
        SourceText mode = topic.text("creation-mode");
        boolean create = mode != null && CREATE.equals(topic.choice(mode, "creation-mode", List.of("none", CREATE)));
        Options options = topic.mapping("options");
        SourceText keySchema = unreadable(topic.mapping("keySchema"));
        SourceText schema = unreadable(topic.mapping("schema"));
        TopicSpec spec = new TopicSpec(
                name,
                create,
                topic.count("partitions", 0),
                Math.min(options.count("replication-factor", 0), Short.MAX_VALUE),
                settings(topic.mapping("config"), ""),
                settings(options, "consumer."),
                settings(options, "producer."),
                schema != null ? schema : keySchema,
                null);
        topic.ignore("deletion-mode");
        options.finish();
        topic.finish();
        return spec;
    }

    private static @Nullable SourceText unreadable(Options schema) {
        SourceText type = schema.text("type");
        schema.ignore("schema", "name");
        schema.finish();
        return type == null || READABLE_SCHEMAS.contains(type.text()) ? null : type;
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
