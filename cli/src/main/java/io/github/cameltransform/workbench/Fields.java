package io.github.cameltransform.workbench;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields that some records have, with their types. The elements of a list count as one field. */
final class Fields {
    /** Maps with ids as their names would give a row for each. */
    private static final int MOST_ROWS = 300;

    /** A field as a table shows it. */
    record Row(String el, String sparkSql, String type, String example) {}

    private static final Object ELEMENT = 0;

    private final Place place;
    private final Map<Object, Fields> inner = new LinkedHashMap<>();
    private final Set<Snapshot.Type> types = EnumSet.noneOf(Snapshot.Type.class);
    private @Nullable Snapshot example;
    private int seen;
    private int maps;
    private boolean overflows;

    Fields() {
        this(Place.ENVELOPE);
    }

    /** @param place where the field was first seen, so that its path finds something in the sample */
    private Fields(Place place) {
        this.place = place;
    }

    void add(Snapshot envelope) {
        add(envelope, Place.ENVELOPE);
    }

    private void add(Snapshot value, Place at) {
        seen++;
        maps += value.type() == Snapshot.Type.MAP ? 1 : 0;
        types.add(value.type());
        if (value.isLeaf() && (example == null || example.type() == Snapshot.Type.NULL)) {
            example = value;
        }
        for (Map.Entry<String, Snapshot> member : value.members().entrySet()) {
            if (inner.size() >= MOST_ROWS && !inner.containsKey(member.getKey())) {
                overflows = true;
                continue;
            }
            Place next = at.then(member.getKey());
            inner.computeIfAbsent(member.getKey(), _ -> new Fields(next)).add(member.getValue(), next);
        }
        for (int index = 0; index < value.elements().size(); index++) {
            Place next = at.then(index);
            inner.computeIfAbsent(ELEMENT, _ -> new Fields(next))
                    .add(value.elements().get(index), next);
        }
    }

    boolean isEmpty() {
        return seen == 0;
    }

    List<Row> rows(Display display) {
        List<Row> rows = new ArrayList<>();
        addRows(rows, true, display);
        if (size() > rows.size()) {
            rows.add(new Row("and more", "", "", ""));
        }
        return rows;
    }

    private int size() {
        int size = inner.size() + (overflows ? 1 : 0);
        for (Fields field : inner.values()) {
            size += field.size();
        }
        return size;
    }

    private void addRows(List<Row> rows, boolean inSpark, Display display) {
        Map<String, Long> spellings =
                inner.keySet().stream().collect(Collectors.groupingBy(Fields::anyCase, Collectors.counting()));
        for (Map.Entry<Object, Fields> entry : inner.entrySet()) {
            if (rows.size() == MOST_ROWS) {
                return;
            }
            Fields field = entry.getValue();
            // Spark SQL cannot tell apart names that differ in letter case alone.
            boolean named = inSpark
                    && (entry.getKey().equals(ELEMENT) || spellings.getOrDefault(anyCase(entry.getKey()), 0L) == 1);
            String type = field.types.stream().map(String::valueOf).collect(Collectors.joining(" or "));
            rows.add(new Row(
                    display.text(field.place.inEl()),
                    named ? display.text(field.place.inSparkSql()) : "",
                    !entry.getKey().equals(ELEMENT) && field.seen < maps
                            ? type + ", in " + field.seen + " of " + maps
                            : type,
                    field.example == null ? "" : display.value(field.example)));
            field.addRows(rows, named, display);
        }
    }

    private static String anyCase(Object name) {
        return name.toString().toLowerCase(Locale.ROOT);
    }
}
