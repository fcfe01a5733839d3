package io.github.cameltransform.step;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.ColumnLanguage;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.GroupKeys;
import io.github.cameltransform.group.OpenGroups;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.KeyedState;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@StepKind(
        name = "deduplicate",
        doc =
                "Passes the first record with each combination of some fields, and discards the later ones. A tombstone passes. A record with none of the fields fails, so that a slip in a name cannot discard all records but one.")
public record Deduplicate(
        @Option(
                doc =
                        "Paths such as `id`, `value.order.id`, `key`, `value` or `properties.trace`. Null and missing differ. In a `spark-sql` step, [fields of the value](spark-sql.md#in-steps).",
                required = true,
                nonEmpty = true)
        List<SourceText> fields,

        @Option(doc = "How long after its first record a combination is forgotten. Without it, never.", alias = "ttl")
        @Nullable
        Duration timeToLive,

        @Option(
                doc =
                        "On [Kafka Streams](kafka-streams.md#topics): whether records keep their order, for which the step runs on one partition.",
                fallback = "true")
        boolean keepOrder)
        implements StepDefinition {
    private static final int LONGEST_KEY = 100;

    @Override
    public Step create(StepContext context) {
        List<Function<TransformRecord, @Nullable Object>> readers = new ArrayList<>();
        for (SourceText field : fields) {
            if (context.hasColumns()) {
                readers.add(reader(field, context));
                continue;
            }
            FieldPath path = context.path(field);
            if (path != null) {
                readers.add(reader(path, field, context));
            }
        }
        List<String> names = fields.stream()
                .map(field -> context.hasColumns() ? context.identify(field) : field.text())
                .toList();
        Partitioning.Keys keys = record -> record.value() == null ? null : key(record, readers);
        // Spread by its fields, a tombstone could overtake the record that it deletes. Its state is then laid out
        // otherwise too.
        String fingerprint = KeyedPlan.fingerprint(
                "deduplicate",
                keepOrder ? names : Stream.concat(names.stream(), Stream.of("")).toList());
        return new KeyedPlan(
                fingerprint, false, null, keepOrder ? Partitioning.SINGLE : Partitioning.by(keys), engine -> {
                    KeyedState seen = engine.expiringTable("seen");
                    return record -> {
                        String key = engine.knownKey() != null ? engine.knownKey() : keys.of(record);
                        return key == null || seen.claim(key, OpenGroups.deadline(timeToLive)) ? record : null;
                    };
                });
    }

    private static Function<TransformRecord, @Nullable Object> reader(SourceText field, StepContext context) {
        ColumnLanguage.Column column = context.column(field);
        if (column != null && column.formula() != null) {
            // As for a missing field, since that is what a slip in a name gives.
            Formula formula = column.formula();
            return record -> requireNonNullElse(formula.evaluate(record), Struct.MISSING);
        }
        return record -> requireNonNull(column).path().find(record.value());
    }

    /** Gives the field's stored value, or {@link Struct#MISSING}. */
    private static Function<TransformRecord, @Nullable Object> reader(
            FieldPath path, SourceText field, StepContext context) {
        boolean inValue = field.text().startsWith(".") || field.text().startsWith("[");
        FieldPath rest = path.rest();
        String root = inValue ? "" : path.segments().get(0).toString();
        if (root.equals("key")) {
            context.reads(FieldRead.of(FieldRead.Root.KEY, rest, field));
            return record -> record.key() == null ? Struct.MISSING : rest.find(record.key());
        } else if (root.equals("properties") && !rest.segments().isEmpty()) {
            context.reads(FieldRead.of(FieldRead.Root.PROPERTIES, rest, field));
            FieldName name = ComputeTarget.propertyName(rest);
            return record -> record.properties().stored(name);
        }
        FieldPath fromValue = root.equals("value") ? rest : path;
        context.reads(FieldRead.of(FieldRead.Root.VALUE, fromValue, field));
        return record -> fromValue.find(record.value());
    }

    private String key(TransformRecord record, List<Function<TransformRecord, @Nullable Object>> readers) {
        StringJoiner key = new StringJoiner(",");
        boolean found = false;
        for (var reader : readers) {
            Object stored = reader.apply(record);
            found |= stored != Struct.MISSING;
            key.add(stored == Struct.MISSING ? "" : GroupKeys.of(Deferred.resolve(stored)));
        }
        if (!found) {
            throw new TransformException(ErrorCode.NULL_REQUIRED, "the record has none of the fields " + fields);
        }
        return key.length() <= LONGEST_KEY ? key.toString() : digest(key.toString());
    }

    /** So that the state does not hold a copy of every record. No other key starts with this mark. */
    private static String digest(String key) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(key.getBytes(UTF_8));
            return "%" + Base64.getEncoder().encodeToString(hash);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public List<String> addedNames() {
        return List.of();
    }
}
