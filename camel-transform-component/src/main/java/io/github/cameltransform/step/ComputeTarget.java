package io.github.cameltransform.step;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where a computed field goes. */
sealed interface ComputeTarget {
    List<String> ROOTS = List.of("value", "key", "properties", "destinationTopic", "messageKey");

    TransformRecord write(TransformRecord record, @Nullable Object content);

    /** Whether the target is a field of a tombstone's value, which stays a tombstone. */
    default boolean isAbsentFrom(TransformRecord record) {
        return false;
    }

    /** Whether the target is a field of something that has a schema. */
    default boolean isInSchema(TransformRecord record) {
        return false;
    }

    static @Nullable ComputeTarget parse(SourceText name, StepContext context) {
        FieldPath path = context.path(name);
        if (path == null) {
            return null;
        }
        String root = path.segments().get(0).toString();
        FieldPath rest = path.rest();
        boolean whole = rest.segments().isEmpty();
        if (root.equals("value") || root.equals("key")) {
            return new InPart(root.equals("key") ? Part.KEY : Part.VALUE, rest);
        } else if (root.equals("properties") && !whole) {
            return new Property(propertyName(rest));
        } else if (root.equals("destinationTopic") && whole) {
            return new Destination();
        } else if (root.equals("messageKey") && whole) {
            return new MessageKey();
        }
        String usual = ROOTS.contains(root)
                ? "write properties.NAME, destinationTopic or messageKey"
                : "did you mean value." + name + "?";
        context.fault(name.fault("bad-target", name + " cannot be set")
                .suggesting(root, ROOTS.contains(root) ? List.of() : ROOTS, usual));
        return null;
    }

    /** The {@link StepDefinition#addedNames} of a step that sets these targets. */
    static @Nullable List<String> addedNames(List<SourceText> targets) {
        List<String> names = targets.stream().map(SourceText::text).toList();
        return names.contains("value") || names.contains("key") ? null : names;
    }

    /** Properties do not nest, so trace.id is one name. */
    static FieldName propertyName(FieldPath afterRoot) {
        return new FieldName(afterRoot.segments().stream().map(Object::toString).collect(Collectors.joining(".")));
    }

    private static @Nullable String text(@Nullable Object content) {
        return content == null ? null : Values.text(content);
    }

    record InPart(Part part, FieldPath path) implements ComputeTarget {
        @Override
        public boolean isAbsentFrom(TransformRecord record) {
            return part == Part.VALUE && !path.segments().isEmpty() && record.value() == null;
        }

        @Override
        public boolean isInSchema(TransformRecord record) {
            return !path.segments().isEmpty() && Struct.hasShape(part.read(record));
        }

        @Override
        public TransformRecord write(TransformRecord record, @Nullable Object content) {
            return part.write(record, path.segments().isEmpty() ? content : path.set(part.read(record), content));
        }
    }

    record Property(FieldName name) implements ComputeTarget {
        @Override
        public TransformRecord write(TransformRecord record, @Nullable Object content) {
            return record.withProperties(record.properties().with(name, text(content)));
        }
    }

    record Destination() implements ComputeTarget {
        @Override
        public TransformRecord write(TransformRecord record, @Nullable Object content) {
            return record.withDestinationTopic(content == null ? null : TopicNames.require(Values.text(content)));
        }
    }

    record MessageKey() implements ComputeTarget {
        @Override
        public TransformRecord write(TransformRecord record, @Nullable Object content) {
            return record.withKey(text(content));
        }
    }
}
