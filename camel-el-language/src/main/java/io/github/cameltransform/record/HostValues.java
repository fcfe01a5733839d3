package io.github.cameltransform.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The way in for the application's Java objects: maps, lists, Jackson nodes, times and POJOs become values. */
public final class HostValues {
    /** For objects that no application's mapper is responsible for. */
    public static final HostValues STANDARD = new HostValues(() -> null);

    private final Supplier<@Nullable ObjectMapper> applicationMapper;

    /** @param applicationMapper asked only when a POJO is read */
    public HostValues(Supplier<@Nullable ObjectMapper> applicationMapper) {
        this.applicationMapper = applicationMapper;
    }

    /** An object of the application that no step has touched. */
    static final class Untouched extends Deferred {
        final Object original;
        private final HostValues host;
        private final int depth;
        private @Nullable Object value;

        Untouched(Object original, HostValues host, int depth) {
            this.original = original;
            this.host = host;
            this.depth = depth;
        }

        @Override
        protected @Nullable Object decode() {
            if (value == null) {
                value = host.read(original, depth);
            }
            return value;
        }
    }

    public @Nullable Object read(@Nullable Object object) {
        return read(object, 0);
    }

    /** A stored value that converts the object when it is first read. */
    public @Nullable Object store(@Nullable Object object) {
        return store(object, 0);
    }

    @Nullable
    Object store(@Nullable Object object, int depth) {
        return object == null || isScalar(object) ? object : new Untouched(object, this, depth);
    }

    @Nullable
    Object read(@Nullable Object object, int depth) {
        return object == null || isScalar(object) ? object : convert(object, depth + 1);
    }

    private static boolean isScalar(Object object) {
        return object instanceof String
                || object instanceof Integer
                || object instanceof Double
                || object instanceof Long
                || object instanceof Boolean;
    }

    private @Nullable Object convert(Object object, int depth) {
        if (depth > Json.MAX_DEPTH) {
            throw new TransformException(ErrorCode.OVER_LIMIT, Json.TOO_DEEP + ", or holds itself");
        }
        if (object instanceof Struct || object instanceof StoredList) {
            return object;
        }
        if (object instanceof Undecoded undecoded) {
            throw undecoded.failure();
        }
        Struct avro = object instanceof HashMap<?, ?> || object instanceof JsonNode || object instanceof ArrayList<?>
                ? null
                : AvroRecords.structOf(object);
        if (avro != null) {
            return avro;
        }
        if (object instanceof HashMap<?, ?> || object instanceof Map<?, ?>) {
            // The class test is much cheaper than the interface test, and nearly always decides.
            return new TreeObject((Map<?, ?>) object, this, depth);
        }
        if (object instanceof Collection<?> collection) {
            List<?> list = collection instanceof ArrayList<?> same ? same : new ArrayList<>(collection);
            return new TreeList(list, this, depth, null);
        }
        if (object instanceof JsonNode node) {
            return fromNode(node, depth);
        }
        if (object instanceof Number number) {
            return Numbers.isKnown(number) ? number : Numbers.parse(number.toString());
        }
        if (object instanceof byte[]) {
            return object;
        }
        if (object instanceof CharSequence || object instanceof Character || object instanceof UUID) {
            return object.toString();
        }
        Temporal time = Times.fromHost(object);
        return time != null ? time : read(fromPojo(object), depth);
    }

    private @Nullable Object fromNode(JsonNode node, int depth) {
        return switch (node.getNodeType()) {
            case STRING -> node.textValue();
            case NUMBER -> node.numberValue();
            case BOOLEAN -> node.booleanValue();
            case NULL, MISSING -> null;
            case OBJECT -> new TreeObject(new NodeMembers(node), this, depth);
            case ARRAY -> new TreeList(new NodeElements(node), this, depth, null);
            case POJO -> read(((POJONode) node).getPojo(), depth);
            case BINARY -> Base64.getDecoder().decode(node.asText());
        };
    }

    private @Nullable Object fromPojo(Object pojo) {
        for (Class<?> type = pojo.getClass(); AvroRecords.FOUND == null && type != null; type = type.getSuperclass()) {
            if (type.getName().startsWith("org.apache.avro.")) {
                throw new TransformException(ErrorCode.BAD_CONVERSION, AvroRecords.NEEDED);
            }
        }
        ObjectMapper mapper = applicationMapper.get();
        try {
            return (mapper != null ? mapper : StandardMapper.INSTANCE).convertValue(pojo, Object.class);
        } catch (IllegalArgumentException failure) {
            throw new TransformException(
                    ErrorCode.BAD_CONVERSION,
                    "Jackson cannot read a " + pojo.getClass().getName() + " as data",
                    failure);
        }
    }

    /** A class of its own, so that Jackson's mapper is loaded only when a POJO turns up. */
    private static final class StandardMapper {
        static final ObjectMapper INSTANCE = new ObjectMapper()
                .registerModule(new SimpleModule().addSerializer(TemporalAccessor.class, ToStringSerializer.instance));
    }

    private static final class NodeMembers extends AbstractMap<String, JsonNode> {
        private final JsonNode node;

        NodeMembers(JsonNode node) {
            this.node = node;
        }

        @Override
        public @Nullable JsonNode get(Object name) {
            return node.get((String) name);
        }

        @Override
        public boolean containsKey(Object name) {
            return node.has((String) name);
        }

        @Override
        public Set<Entry<String, JsonNode>> entrySet() {
            return node.properties();
        }
    }

    private static final class NodeElements extends AbstractList<JsonNode> {
        private final JsonNode node;

        NodeElements(JsonNode node) {
            this.node = node;
        }

        @Override
        public JsonNode get(int index) {
            return node.get(index);
        }

        @Override
        public int size() {
            return node.size();
        }
    }
}
