package io.github.cameltransform.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of one flow: its ledger, which table is whose, and the engine's own notes. A step's tables go by its
 * fingerprint and not by its name or place, so that an unrelated edit of the pipeline keeps them.
 */
public final class FlowState implements AutoCloseable {
    /** The name of a table whose groups are messages as they came. */
    public static final String MESSAGES = "messages";

    private static final String TABLES = "tables";
    private static final String ID = "id";

    private final Ledger ledger;
    private final @Nullable Path folder;
    private final boolean scratch;
    private final Table notes;
    private final String id;

    /** Each is a table's number, its step's name and whether it is vital, under its fingerprint and name. */
    private final Map<String, @Nullable Object> stored = new LinkedHashMap<>();

    private final Map<String, @Nullable Object> opened = new LinkedHashMap<>();

    private final Set<String> unwanted = new HashSet<>();

    private FlowState(Ledger ledger, @Nullable Path folder, boolean scratch) {
        this.scratch = scratch;
        this.ledger = ledger;
        this.folder = folder;
        try {
            notes = ledger.table(0, false);
            id = requireNonNullElse(note(ID), UUID.randomUUID().toString());
            stored.putAll((Struct) requireNonNull(Json.parse(requireNonNullElse(note(TABLES), "{}"))));
        } catch (RuntimeException failure) {
            ledger.close();
            throw failure;
        }
    }

    /** Opens the state of a pipeline's first, second or later keyed flow in a folder. */
    public static FlowState inFolder(Path folder, int ordinal) {
        Path file = folder.resolve(ordinal == 1 ? "state.db" : "state-" + ordinal + ".db");
        return new FlowState(new Ledger(provider().open(file)), folder, false);
    }

    /** On a store that has no folder of ours. */
    public static FlowState onStore(Store store) {
        return new FlowState(new Ledger(store), null, false);
    }

    /** For one run that nothing resumes: on the heap, and in a temporary file once that is full. */
    public static FlowState scratch() {
        return new FlowState(new Ledger(() -> provider().scratch()), null, true);
    }

    private static Store.Provider provider() {
        return ServiceLoader.load(Store.Provider.class, Store.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                        () -> new StateException(
                                "state in a folder needs io.github.cameltransform:camel-transform-sqlite: add it to the application"));
    }

    public Ledger ledger() {
        return ledger;
    }

    /** Null, if the state ends with the process. */
    public @Nullable Path folder() {
        return folder;
    }

    /** Whether its results are never sent again, and so need no ids. */
    public boolean isScratch() {
        return scratch;
    }

    /** Drawn when the state was created, so no other has it. */
    public String id() {
        return id;
    }

    /** The engine's own table. */
    public KeyedState notes() {
        return notes;
    }

    public @Nullable String note(String name) {
        byte[] value = notes.get(name);
        return value == null ? null : new String(value, UTF_8);
    }

    public void note(String name, Object value) {
        notes.put(name, value.toString().getBytes(UTF_8), KeyedState.NEVER);
    }

    /**
     * Opens a step's table.
     *
     * @param name the step's fingerprint, and which of its tables this is
     * @param vital whether its content would be missed if the step were changed
     */
    public Table table(String name, String step, boolean expires, boolean vital) {
        String unique = name;
        while (opened.containsKey(unique)) {
            unique += "+";
        }
        int number = stored.get(unique) instanceof List<?> known ? number(known) : unusedNumber();
        opened.put(unique, List.of(number, step, vital));
        return ledger.table(number, expires);
    }

    private static int number(@Nullable Object description) {
        return ((Number) ((List<?>) requireNonNull(description)).get(0)).intValue();
    }

    private int unusedNumber() {
        return Stream.concat(stored.values().stream(), opened.values().stream())
                        .mapToInt(FlowState::number)
                        .max()
                        .orElse(0)
                + 1;
    }

    /** Gives one step's messages to another that has none yet, and lets go of the rest of its state. */
    public void adopt(String fingerprint, String heir) {
        String table = fingerprint + " " + MESSAGES;
        if (stored.containsKey(table) && !stored.containsKey(heir + " " + MESSAGES)) {
            stored.put(heir + " " + MESSAGES, stored.remove(table));
            unwanted.add(fingerprint);
        }
    }

    /**
     * For when every step has its tables. It refuses to go on past state that no step has asked for.
     *
     * @param discarded the fingerprints of steps whose state is to be dropped
     */
    public void checkNothingIsLeft(List<String> discarded) {
        unwanted.addAll(discarded);
        stored.keySet().removeAll(opened.keySet());
        List<Table> leftOver = new ArrayList<>();
        stored.forEach((name, description) -> {
            List<?> parts = (List<?>) requireNonNull(description);
            Table table = ledger.table(number(parts), false);
            String fingerprint = name.substring(0, name.indexOf(' '));
            if (table.size() > 0 && parts.get(2).equals(true) && !unwanted.contains(fingerprint)) {
                throw new StateException(
                        "the state in " + requireNonNullElse(folder, "memory") + " holds data of the step \""
                                + parts.get(1) + "\", which has been changed or removed since. " + advice(fingerprint));
            }
            leftOver.add(table);
        });
        for (Table table : leftOver) {
            while (table.size() > 0) {
                table.keys(10_000).forEach(table::remove);
                ledger.accept();
            }
        }
        note(ID, id);
        note(TABLES, Json.text(Struct.of(opened)));
    }

    private String advice(String fingerprint) {
        return "Put the step back as it was"
                + (fingerprint.startsWith("aggregate") ? ", and flush its open groups first" : "")
                + ". Or drop that data, with discard-state: [" + fingerprint + "] at the top of the pipeline"
                + (stored.containsKey(fingerprint + " " + MESSAGES)
                        ? ". Or give its open groups to the new script, with adopt-groups: " + fingerprint
                                + " in that step"
                        : "");
    }

    @Override
    public void close() {
        ledger.close();
    }
}
