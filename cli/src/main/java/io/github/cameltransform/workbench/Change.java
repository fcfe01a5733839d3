package io.github.cameltransform.workbench;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One difference between two values. A side is null where it has no such field. */
record Change(
        Place place, @Nullable Snapshot before, @Nullable Snapshot after) {
    /** The differences, with the given test for whether two leaves are the same. The order of members is none. */
    static List<Change> between(Snapshot before, Snapshot after, BiPredicate<Snapshot, Snapshot> same) {
        List<Change> changes = new ArrayList<>();
        collect(Place.ENVELOPE, before, after, same, changes);
        return changes;
    }

    /** Where something else has become a map, as a row of CSV does: its removal, and each new field. */
    Stream<Change> byField() {
        if (before == null || after == null || after.members().isEmpty()) {
            return Stream.of(this);
        }
        return Stream.concat(
                Stream.of(new Change(place, before, null)),
                after.members().entrySet().stream()
                        .map(member -> new Change(place.then(member.getKey()), null, member.getValue())));
    }

    private static void collect(
            Place place,
            @Nullable Snapshot before,
            @Nullable Snapshot after,
            BiPredicate<Snapshot, Snapshot> same,
            List<Change> changes) {
        if (isShared(before, after)) {
            return;
        } else if (before == null || after == null || before.isLeaf() || before.type() != after.type()) {
            if (before == null || after == null || !before.isLeaf() || !after.isLeaf() || !same.test(before, after)) {
                changes.add(new Change(place, before, after));
            }
            return;
        }
        Set<String> names = new LinkedHashSet<>(before.members().keySet());
        names.addAll(after.members().keySet());
        for (String name : names) {
            collect(
                    place.then(name),
                    before.members().get(name),
                    after.members().get(name),
                    same,
                    changes);
        }
        for (Pairing pair : Pairing.of(
                before.elements(),
                after.elements(),
                (left, right) -> between(left, right, same).isEmpty())) {
            collect(
                    place.then(pair.left() < 0 ? pair.right() : pair.left()),
                    pair.left() < 0 ? null : before.elements().get(pair.left()),
                    pair.right() < 0 ? null : after.elements().get(pair.right()),
                    same,
                    changes);
        }
    }

    @SuppressWarnings("ReferenceEquality") // To compare their contents is the work that is saved.
    private static boolean isShared(@Nullable Snapshot before, @Nullable Snapshot after) {
        return before == after;
    }
}
