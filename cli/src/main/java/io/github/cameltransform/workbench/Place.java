package io.github.cameltransform.workbench;

import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where something stands in an envelope, and how each language names that.
 *
 * @param step a name or an index
 */
record Place(@Nullable Place parent, Object step) {
    static final Place ENVELOPE = new Place(null, "");

    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");
    private static final Set<String> RESERVED_IN_EL = Set.of(
            "and",
            "or",
            "not",
            "eq",
            "ne",
            "lt",
            "gt",
            "le",
            "ge",
            "true",
            "false",
            "null",
            "instanceof",
            "empty",
            "div",
            "mod");
    private static final Pattern RESERVED_IN_SQL =
            Pattern.compile("(?i)and|or|not|null|true|false|current_date|current_timestamp");

    Place then(Object next) {
        return new Place(this, next);
    }

    List<Object> steps() {
        List<Object> steps = new ArrayList<>();
        for (Place place = this; place.parent != null; place = place.parent) {
            steps.add(place.step);
        }
        Collections.reverse(steps);
        return steps;
    }

    String inEl() {
        StringBuilder path = new StringBuilder();
        for (Object next : steps()) {
            if (!(next instanceof String name)) {
                path.append('[').append(next).append(']');
            } else if (WORD.matcher(name).matches() && !RESERVED_IN_EL.contains(name)) {
                path.append(path.isEmpty() ? "" : ".").append(name);
            } else {
                path.append("['")
                        .append(name.replace("\\", "\\\\").replace("'", "\\'"))
                        .append("']");
            }
        }
        return withoutPlaceholders(path);
    }

    /** Empty for what is no field of the value, as Spark SQL sees nothing else. */
    String inSparkSql() {
        List<Object> steps = steps();
        if (steps.size() < 2 || !steps.get(0).equals("value") || !(steps.get(1) instanceof String)) {
            return "";
        }
        StringBuilder path = new StringBuilder();
        for (Object next : steps.subList(1, steps.size())) {
            if (next instanceof String name) {
                boolean isBare = WORD.matcher(name).matches()
                        ? !RESERVED_IN_SQL.matcher(name).matches()
                        : !path.isEmpty() && name.matches("\\d+");
                path.append(path.isEmpty() ? "" : ".").append(isBare ? name : "`" + name.replace("`", "``") + "`");
            } else {
                path.append('[').append(next).append(']');
            }
        }
        return withoutPlaceholders(path);
    }

    /** In a pipeline, they would be filled in. */
    private static String withoutPlaceholders(StringBuilder path) {
        return path.toString().replace("${", "${'${'}");
    }

    /** Whether this is what the path names, or inside it. As in a step's path, a name reaches every element of a list. */
    boolean isWithin(FieldPath path) {
        int matched = 0;
        for (Object next : steps()) {
            Object wanted = matched < path.segments().size() ? path.segments().get(matched) : next;
            if (wanted instanceof FieldName name ? name.text().equals(next) : wanted.equals(next)) {
                matched++;
            } else if (!(next instanceof Integer && wanted instanceof FieldName)) {
                return false;
            }
        }
        return matched >= path.segments().size();
    }
}
